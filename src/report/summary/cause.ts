import type { Group } from "../../model/groups.ts";
import type { History } from "../../model/history.ts";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { onlyOn } from "../../model/spread.ts";
import type { Failure } from "../../model/verdict.ts";
import { oneLine } from "../../text/sanitize.ts";
import { fitLine, type StyledLine, span, textOf } from "../../text/styled.ts";
import { truncate, truncateMiddle, wrapWords } from "../../text/width.ts";
import { listSome, shellWord } from "../../text/words.ts";
import { excerptOf, headlineOf, placeOf, unnamedMissing } from "../causes.ts";
import { packageNamesOf, sidesOf } from "../failures.ts";
import { describeChangedPackage, describeHistory } from "../history.ts";
import { rebuildUrl } from "../rebuild.ts";
import { nameOf } from "../rows.ts";
import { field, labelled, labelWidth, prose } from "./fields.ts";
import type { Room } from "./room.ts";

const maxNames = 12;

export interface CauseSetting {
  readonly namesPackages: boolean;
  readonly namesChroots: boolean;
  /** The project that `--against` names. */
  readonly against: string | null;
}

/** One cause in full, as its first member has it. */
export function causeBlock(group: Group, setting: CauseSetting, room: Room): StyledLine[] {
  const { failure, members } = group;
  const { columns } = room;
  const [first] = members;
  if (!first) return [];
  const isOnePackage = members.every(({ build }) => build === first.build);
  const confinedTo = isOnePackage && onlyOn(first);
  const gap = room.hasGaps && failure.excerpt.length > 0 ? [[]] : [];
  const chrootNames = [...new Set(members.map(({ chroot }) => nameOf(chroot)))];
  const missing = unnamedMissing(failure);
  const failed = members.map(({ chroot }) => chroot);
  const excerpt = excerptOf(failure, room.excerptRows).map((line) => fitLine(line, columns));
  const isRepeated = room.isTerse && excerpt.some((line) => textOf(line).includes(failure.summary));
  return [
    [...headlineOf(failure), ...(confinedTo ? [span(`, only on ${confinedTo}`)] : [])],
    ...(isRepeated ? [] : wrapWords(failure.summary, columns).map((text) => [span(text, "strong")])),
    ...gap,
    ...excerpt,
    ...gap,
    ...(setting.namesPackages ? packageFields(members, setting.against, columns) : []),
    ...(setting.namesChroots
      ? prose(chrootNames.length > 1 ? "Chroots" : "Chroot", listSome(chrootNames, maxNames), columns)
      : []),
    ...findingFields(failure, room),
    ...prose("Missing", listSome(missing, 2 * maxNames), columns),
    ...field("Command", commandOf(failure, room)),
    ...(isOnePackage && first.chroot.history ? historyFields(first.chroot.history, setting.against, room) : []),
    ...prose("Next", failure.nextStep, columns),
    ...logFields(failure, room),
    ...field("Locally", ...(room.hasReproduce ? first.chroot.reproduce : [])),
    ...field("Rebuild", isOnePackage && rebuildUrl(first.build, failed)),
  ];
}

export function packageFields(
  members: readonly ChrootInBuild[],
  against: string | null,
  columns: number,
): StyledLine[] {
  const packages = packageNamesOf(members);
  const sides = against ? sidesOf(members) : [{ label: packages.length > 1 ? "Packages" : "Package", packages }];
  return sides.flatMap(({ label, packages }) => prose(label, listSome(packages, maxNames), columns));
}

/** The first finding is the cause, which stands above. */
function findingFields({ findings, findingCount }: Failure, room: Room): StyledLine[] {
  if (findingCount <= 1) return [];
  const shown = findings.slice(1, room.findings);
  const rest = findingCount - 1 - shown.length;
  const rows = shown.map(({ summary }) => [span(truncateMiddle(summary, room.columns - labelWidth))]);
  const total = [span(`… and ${rest} more, ${findingCount} in all`, "dim")];
  return labelled("Also", rest > 0 ? [...rows, total] : rows);
}

/** What fails in `buildroot` and `builddep` is mock's call of dnf: a page of options that nobody wrote. */
function commandOf({ command, stage }: Failure, room: Room): string | null {
  if (command === null || room.command === "none" || stage === "buildroot" || stage === "builddep") return null;
  return room.command === "whole" ? oneLine(command) : truncate(oneLine(command), room.columns - labelWidth);
}

function historyFields(history: History, against: string | null, room: Room): StyledLine[] {
  const width = room.columns - labelWidth;
  const all = history.changedPackages ?? [];
  const changes = all.slice(0, room.changedPackages).map(describeChangedPackage);
  const rest = all.length > changes.length ? `, and ${all.length - changes.length} more` : "";
  const rows = changes.map((text, index) =>
    index < changes.length - 1 ? truncate(text, width) : truncate(text, width - rest.length) + rest,
  );
  return [
    ...(room.isTerse && history.change === "regression" && history.lastGoodUrl && all.length > 0
      ? field("Last good", `${history.lastGoodUrl} (a regression)`)
      : [
          ...prose("History", describeHistory(history, against), room.columns),
          ...field("Last good", history.lastGoodUrl),
        ]),
    ...field("Changed", ...rows),
  ];
}

function logFields(failure: Failure, { isTerse }: Room): StyledLine[] {
  const command = openCommandOf(failure);
  if (isTerse && command) return field("Log", `${command}${failure.line === null ? "" : `  # line ${failure.line}`}`);
  return [...field("Log", placeOf(failure)), ...field("Open", command)];
}

function openCommandOf({ log }: Failure): string | null {
  if (log === null || oneLine(log) !== log || /^(?:-|\/dev\/.*|\/proc\/.*)$/.test(log)) return null;
  return `copr-watch --log ${shellWord(log.replace(/^-/, "./-"))}`;
}
