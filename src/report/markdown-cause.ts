import type { Group } from "../model/groups.ts";
import type { History } from "../model/history.ts";
import type { ChrootInBuild } from "../model/snapshot.ts";
import { onlyOn } from "../model/spread.ts";
import type { Failure } from "../model/verdict.ts";
import { code, codeBlock, link, prose, table } from "../text/markdown.ts";
import { textOf } from "../text/styled.ts";
import { listSome, plural } from "../text/words.ts";
import { excerptOf, headlineOf } from "./causes.ts";
import { packageNamesOf, sidesOf } from "./failures.ts";
import { describeHistory } from "./history.ts";
import { rebuildUrl } from "./rebuild.ts";
import { nameOf } from "./rows.ts";
import { titleOf } from "./wording.ts";

const maxNames = 30;
const maxFindingRows = 30;
const maxChangeRows = 20;

/** One cause in full, as its first member has it. Each item is a paragraph. */
export function causeParagraphs({ failure, members }: Group, against: string | null): string[] {
  const [first] = members;
  if (!first) return [];
  const { build, chroot } = first;
  const isOnePackage = members.every((member) => member.build === build);
  const confinedTo = isOnePackage && onlyOn(first);
  const history = isOnePackage ? chroot.history : undefined;
  const chrootNames = [...new Set(members.map((member) => nameOf(member.chroot)))];
  const rebuild =
    isOnePackage &&
    build.url &&
    rebuildUrl(
      build,
      members.map((member) => member.chroot),
    );
  const links = [
    logLink(failure),
    isOnePackage && build.url && link(`build ${build.identity.id}`, build.url),
    history?.lastGoodUrl && link("last good build", history.lastGoodUrl),
    rebuild && link("build it again", rebuild),
  ];
  const facts = [
    ...(isOnePackage && !against ? [item("Package", code(titleOf(build.identity)))] : packageItems(members, against)),
    item(chrootNames.length > 1 ? "Chroots" : "Chroot", listSome(chrootNames.map(code), maxNames)),
    item("Cause", code(failure.summary)),
    item("Missing", listSome(failure.missing.map(code), maxNames)),
    item("Next step", prose(failure.nextStep)),
    item("History", history && prose(describeHistory(history, against))),
    item("Links", links.filter(Boolean).join(" · ")),
  ];
  return [
    `### ${textOf(headlineOf(failure))}${confinedTo ? `, only on ${code(confinedTo)}` : ""}`,
    facts.filter(Boolean).join("\n"),
    failure.excerpt.length > 0 ? codeBlock(excerptOf(failure).map(textOf)) : "",
    ...findingParagraphs(failure),
    ...(failure.command ? ["The command that failed:", codeBlock([failure.command])] : []),
    ...changeParagraphs(history),
    ...(chroot.reproduce.length > 0 ? ["To build it locally:", codeBlock(chroot.reproduce, "sh")] : []),
  ];
}

export function packageItems(members: readonly ChrootInBuild[], against: string | null): string[] {
  const sides = against ? sidesOf(members) : [{ label: "Packages", packages: packageNamesOf(members) }];
  return sides.map(({ label, packages }) => item(label, listSome(packages.map(code), maxNames)));
}

export function item(label: string, value: string | null | undefined): string {
  return value ? `- **${label}:** ${value}` : "";
}

export function logLink({ log, line }: Failure): string {
  if (log === null) return "";
  return `${log === "-" ? "standard input" : link("log", log)}${line === null ? "" : `, line ${line}`}`;
}

function findingParagraphs({ findings, findingCount }: Failure): string[] {
  if (findingCount <= 1) return [];
  const shown = findings.slice(0, maxFindingRows);
  const rows = shown.map(({ line, summary }) => `- ${code(summary)}${line === null ? "" : ` (line ${line})`}`);
  const rest = findingCount > shown.length ? [`- and ${findingCount - shown.length} more`] : [];
  return [`${findingCount} findings:`, [...rows, ...rest].join("\n")];
}

function changeParagraphs(history: History | undefined): string[] {
  const changes = history?.changedPackages ?? [];
  if (changes.length === 0) return [];
  const rows = changes
    .slice(0, maxChangeRows)
    .map(({ name, before, after }) => [name, before, after].map((text) => (text === null ? "none" : code(text))));
  const rest = changes.length > rows.length ? `; the first ${rows.length}` : "";
  return [
    `${plural(changes.length, "package")} of the buildroot changed, the likeliest suspects first${rest}:`,
    table(["Package", "Before", "Now"], rows),
  ];
}
