import type { Group } from "../../model/groups.ts";
import type { Against, History } from "../../model/history.ts";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { fitLine, type StyledLine, span, textOf } from "../../text/styled.ts";
import { truncate, truncateMiddle, wrapWords } from "../../text/width.ts";
import { listSome } from "../../text/words.ts";
import { packagesByMark } from "../comparison.ts";
import { excerptOf } from "../excerpt.ts";
import { type CauseLocation, type FailureView, viewOf } from "../failure-view.ts";
import { packageNamesOf } from "../failures.ts";
import { describeChangedPackage, describeHistory } from "../history.ts";
import { field, labelled, labelWidth, prose } from "./fields.ts";
import { atMost, type Limits, maxWidthOf } from "./limits.ts";

const maxNames = 12;

export interface CauseOptions {
  readonly namesPackages: boolean;
  readonly namesChroots: boolean;
  readonly against: Against | null;
}

/** Draws one cause in full, from the failure of its group's first member. */
export function causeBlock({ failure, members }: Group, options: CauseOptions, limits: Limits): StyledLine[] {
  const view = viewOf(failure, members);
  const { summary, chrootNames, history, retry } = view;
  const { columns } = limits;
  const excerpt = excerptOf(view.excerpt, limits.excerptRows).map((line) => fitLine(line, maxWidthOf(limits)));
  const gap = limits.hasGaps && excerpt.length > 0 ? [[]] : [];
  const isRepeated = limits.isTerse && excerpt.some((line) => textOf(line).includes(summary));
  const command = limits.command === "none" ? null : view.command;
  return [
    [
      span(view.heading, "bad"),
      span(view.blame ? ` (${view.blame})` : "", "dim"),
      span(view.onlyOn ? `, only on ${view.onlyOn}` : ""),
    ],
    ...(isRepeated ? [] : wrapWords(summary, columns).map((text) => [span(text, "strong")])),
    ...gap,
    ...excerpt,
    ...gap,
    ...(options.namesPackages ? packageFields(members, options.against, limits) : []),
    ...(options.namesChroots
      ? prose(chrootNames.length > 1 ? "Chroots" : "Chroot", listSome(chrootNames, atMost(maxNames, limits)), columns)
      : []),
    ...findingFields(view, limits),
    ...prose("Missing", listSome(view.missing, atMost(2 * maxNames, limits)), columns),
    ...field("Command", command && limits.command === "cut" ? truncate(command, columns - labelWidth) : command),
    ...(history ? historyFields(history, options.against, limits) : []),
    ...prose("Next", view.advice, columns),
    ...pasteFields(view, limits),
    ...(view.log ? logFields(view.log, limits) : []),
    ...field("Locally", ...(limits.hasReproduce ? retry.locally : [])),
    ...field(
      "Rebuild",
      retry.command ?? retry.url,
      retry.comment && `comment ${retry.comment} on the pull request or commit`,
    ),
  ];
}

export function packageFields(
  members: readonly ChrootInBuild[],
  against: Against | null,
  limits: Limits,
): StyledLine[] {
  const packages = packageNamesOf(members);
  const byMark = against
    ? packagesByMark(members, against)
    : [{ label: packages.length > 1 ? "Packages" : "Package", packages }];
  return byMark.flatMap(({ label, packages }) =>
    prose(label, listSome(packages, atMost(maxNames, limits)), limits.columns),
  );
}

function findingFields({ otherFindings, otherCount, findingCount }: FailureView, limits: Limits): StyledLine[] {
  const shown = otherFindings.slice(0, limits.findings - 1);
  const rest = otherCount - shown.length;
  const rows = shown.map(({ summary }) => [span(truncateMiddle(summary, maxWidthOf(limits) - labelWidth))]);
  const total = [span(`… and ${rest} more, ${findingCount} in all`, "dim")];
  return labelled("Also", rest > 0 ? [...rows, total] : rows);
}

function pasteFields({ paste, patch }: FailureView, { pasteRows, hasPlaces }: Limits): StyledLine[] {
  const shown = paste.length > pasteRows ? paste.slice(0, pasteRows - 1) : paste;
  const rows = shown.map((text) => [span(text, patch === null ? undefined : text.startsWith("+") ? "good" : "bad")]);
  const rest = paste.length > shown.length ? [[span(`… and ${paste.length - shown.length} more lines`, "dim")]] : [];
  const how = patch !== null && hasPlaces ? [[span("--format patch prints this for git apply.", "dim")]] : [];
  return labelled(patch === null ? "" : "Patch", [...rows, ...rest, ...how]);
}

function historyFields(history: History, against: Against | null, limits: Limits): StyledLine[] {
  const width = maxWidthOf(limits) - labelWidth;
  const all = history.changedPackages ?? [];
  const changes = all.slice(0, limits.changedPackages).map(describeChangedPackage);
  const rest = all.length > changes.length ? `, and ${all.length - changes.length} more` : "";
  const rows = changes.map((text, index) =>
    index < changes.length - 1 ? truncate(text, width) : truncate(text, width - rest.length) + rest,
  );
  return [
    ...(limits.isTerse && history.change === "regression" && history.lastGoodUrl && all.length > 0
      ? field("Last good", `${history.lastGoodUrl} (a regression)`)
      : [
          ...prose("History", describeHistory(history, against), limits.columns),
          ...field("Last good", history.lastGoodUrl),
        ]),
    ...field("Changed", ...rows),
  ];
}

function logFields(log: CauseLocation, { isTerse }: Limits): StyledLine[] {
  const { openCommand, line } = log;
  if (isTerse && openCommand) return field("Log", `${openCommand}${line === null ? "" : `  # line ${line}`}`);
  return [...field("Log", describePlace(log)), ...field("Open", openCommand)];
}

/** Editors and terminals open `path:line`, but after a URL the number would break the link. */
export function describePlace({ name, isPipe, line }: CauseLocation): string {
  return line === null ? name : `${name}${isPipe || /^https?:/.test(name) ? " line " : ":"}${line}`;
}
