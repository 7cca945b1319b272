import type { Group } from "../model/groups.ts";
import type { Against, History } from "../model/history.ts";
import type { ChrootInBuild } from "../model/snapshot.ts";
import { code, codeBlock, link, prose, table } from "../text/markdown.ts";
import { textOf } from "../text/styled.ts";
import { listSome, plural } from "../text/words.ts";
import { packagesByMark } from "./comparison.ts";
import { excerptOf } from "./excerpt.ts";
import { type CauseLocation, type FailureView, viewOf } from "./failure-view.ts";
import { packageNamesOf } from "./failures.ts";
import { describeHistory } from "./history.ts";
import { titleOf } from "./wording.ts";

const maxNames = 30;
const maxFindingRows = 30;
const maxChangeRows = 20;

/** Describes one cause in full, from the failure of its group's first member. Each string is a paragraph. */
export function causeParagraphs({ failure, members }: Group, against: Against | null): string[] {
  const view = viewOf(failure, members);
  const { chrootNames, history, retry, command } = view;
  const build = view.isOneBuild ? members[0]?.build : undefined;
  const hasChroot = members.some(({ chroot }) => chroot.name !== null);
  const links = [
    logLink(view.log),
    build?.url && link(`build ${build.identity.id}`, build.url),
    history?.lastGoodUrl && link("last good build", history.lastGoodUrl),
    // A report is passed on, so it links to no instance that only a log has named.
    build?.url && retry.url && link("build it again", retry.url),
  ];
  const facts = [
    ...(build && !against ? [item("Package", code(titleOf(build.identity)))] : packageItems(members, against)),
    item(chrootNames.length > 1 ? "Chroots" : "Chroot", hasChroot ? listSome(chrootNames.map(code), maxNames) : ""),
    item("Cause", code(view.summary)),
    item("Missing", listSome(view.missing.map(code), maxNames)),
    item("Next step", prose(view.advice)),
    item("History", history && prose(describeHistory(history, against))),
    item("Rebuild", retry.comment && `comment ${code(retry.comment)} on the pull request or commit`),
    item("Links", links.filter(Boolean).join(" · ")),
  ];
  const excerpt = excerptOf(view.excerpt).map(textOf);
  return [
    `### ${view.heading}${view.blame ? ` (${prose(view.blame)})` : ""}${view.onlyOn ? `, only on ${code(view.onlyOn)}` : ""}`,
    facts.filter(Boolean).join("\n"),
    view.patch ? codeBlock(view.patch.replace(/\r?\n$/, "").split(/\r?\n/), "diff") : "",
    !view.patch && view.paste.length > 0 ? codeBlock(view.paste, "spec") : "",
    excerpt.length > 0 ? codeBlock(excerpt) : "",
    ...findingParagraphs(view),
    ...(command ? ["The command that failed:", codeBlock([command])] : []),
    ...changeParagraphs(history),
    ...(retry.command ? ["To submit it again:", codeBlock([retry.command], "sh")] : []),
    ...(retry.locally.length > 0 ? ["To build it locally:", codeBlock(retry.locally, "sh")] : []),
  ];
}

export function packageItems(members: readonly ChrootInBuild[], against: Against | null): string[] {
  const byMark = against
    ? packagesByMark(members, against)
    : [{ label: "Packages", packages: packageNamesOf(members) }];
  return byMark.map(({ label, packages }) => item(label, listSome(packages.map(code), maxNames)));
}

export function item(label: string, value: string | null | undefined): string {
  return value ? `- **${label}:** ${value}` : "";
}

export function logLink(log: CauseLocation | null): string {
  if (log === null) return "";
  return `${log.isPipe ? log.name : link("log", log.name)}${log.line === null ? "" : `, line ${log.line}`}`;
}

function findingParagraphs({ otherFindings, otherCount, findingCount }: FailureView): string[] {
  if (otherCount === 0) return [];
  const shown = otherFindings.slice(0, maxFindingRows);
  const rows = shown.map(({ line, summary }) => `- ${code(summary)}${line === null ? "" : ` (line ${line})`}`);
  const rest = otherCount > shown.length ? [`- and ${otherCount - shown.length} more`] : [];
  return [`${findingCount} findings, of which the others are:`, [...rows, ...rest].join("\n")];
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
