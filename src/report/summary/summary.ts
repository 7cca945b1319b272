import { isBrief, listedBuilds } from "../../model/scope.ts";
import { againstOf, type Build, mainChroots, type Snapshot } from "../../model/snapshot.ts";
import { fitLine, lineWidth, type StyledLine, span } from "../../text/styled.ts";
import { truncate, wrapWords } from "../../text/width.ts";
import { listSome } from "../../text/words.ts";
import { resubmissionNotes } from "../blockers.ts";
import { shortestCause } from "../cause-forms.ts";
import { viewOf } from "../failure-view.ts";
import { packageNamesOf, type SortedFailures, sortFailures } from "../failures.ts";
import { installCommandsOfAll } from "../install.ts";
import { notesOf, verdictOf } from "../verdict.ts";
import { collectWarnings } from "../warnings.ts";
import { looks, symbolOf, titleOf } from "../wording.ts";
import { buildParts, titleLine } from "./build.ts";
import { causeBlock } from "./cause.ts";
import { indented, prose } from "./fields.ts";
import { fittingLimits, fullLimits, type Limits, limitsForSeveral, maxWidthOf, noLimits } from "./limits.ts";
import { briefBlocks } from "./many.ts";
import { blockersBlock, comparisonBlock } from "./rebuild.ts";

/** The summary of one failure must fit a terminal of 24 rows, whose last row holds the next prompt. */
const rowsForOneFailure = 23;

/** A pane of fewer rows than this shows little more than a summary's end. */
const smallPaneRows = 16;

/**
 * The size of the terminal that a summary is printed to. A pipe or a file has no `rows`, and gets the whole summary.
 */
export interface OutputSize {
  readonly columns: number;
  readonly rows: number | null;
}

/** Draws the summary that stays in the scrollback. It ends with the verdict, in words that agree with `exitCode`. */
export function summarize(snapshot: Snapshot, exitCode: number, size: OutputSize): StyledLine[] {
  const { builds, awaited } = snapshot;
  const { columns, rows } = size;
  if (builds.length === 0 && awaited.length === 0) return [];
  const failures = sortFailures(builds, againstOf(snapshot));
  const closing = closingLines(snapshot, failures, exitCode, size);
  const draw = (limits: Limits): StyledLine[] => layOut(snapshot, failures, closing, limits);
  const causeCount = failures.detailed.length;
  if (rows === null) return draw(noLimits(columns - 2));
  if (causeCount === 0) return draw(fullLimits(columns - 2));
  if (causeCount > 1 || builds.length > 1) return draw(limitsForSeveral(columns - 2));
  const heightOf = (lines: readonly StyledLine[]): number =>
    lines.reduce((rows, line) => rows + Math.max(1, Math.ceil(lineWidth(line) / columns)), 0);
  return draw(fittingLimits(columns - 2, (limits) => heightOf(draw(limits)) <= rowsForOneFailure));
}

/** Draws the summary's last rows, which are all that a small pane shows: the package, the cause and the verdict. */
function closingLines(
  snapshot: Snapshot,
  failures: SortedFailures,
  exitCode: number,
  { columns, rows }: OutputSize,
): StyledLine[] {
  const { state, words, totals } = verdictOf(snapshot, exitCode);
  const isSmall = rows !== null && rows < smallPaneRows;
  const verdict = [symbolOf(state), span(` ${words}`, state === "pending" ? undefined : looks[state].tone)];
  const whole = [...verdict, span(totals && ` · ${totals}`)];
  const last =
    rows === null || lineWidth(whole) <= columns
      ? [whole]
      : [verdict, ...indented(wrapWords(totals, columns - 2).map((text) => [span(text)]))];

  const [first, ...others] = [...failures.detailed, ...failures.shared, ...failures.lone];
  const [build, otherBuild] = snapshot.builds;
  if (!isSmall && (first === undefined || others.length > 0)) return last;
  const names = first
    ? listSome(packageNamesOf(first.members), 1)
    : build && !otherBuild
      ? titleOf(build.identity)
      : "";
  const cause =
    first &&
    shortestCause({
      ...first.failure,
      summary: first.packages.length > 1 ? first.summary : viewOf(first.failure, first.members).summary,
    });
  const text = [others.length > 0 && `1 of ${others.length + 1} causes`, [names, cause].filter(Boolean).join(": ")]
    .filter(Boolean)
    .join(", in ");
  const maxRecapRows = rows === null ? Infinity : isSmall ? Math.max(1, Math.min(3, rows - 2 - last.length)) : 1;
  const lines = wrapWords(text, rows === null ? Infinity : columns - 2);
  const recap = [
    ...lines.slice(0, maxRecapRows - 1),
    ...(lines.length >= maxRecapRows ? [truncate(lines.slice(maxRecapRows - 1).join(" "), columns - 2)] : []),
  ];
  return [...indented(recap.map((line) => [span(line, "strong")])), ...last];
}

function layOut(
  snapshot: Snapshot,
  failures: SortedFailures,
  closing: readonly StyledLine[],
  limits: Limits,
): StyledLine[] {
  const { builds } = snapshot;
  const { columns } = limits;
  const against = againstOf(snapshot);
  const causeOptions = { namesPackages: builds.length > 1, namesChroots: mainChroots(snapshot).length > 1, against };
  const causes = [
    ...failures.detailed.map((group) => causeBlock(group, causeOptions, limits)),
    ...briefBlocks(failures, against, limits),
  ].map(indented);
  const warnings = collectWarnings(snapshot).flatMap((warning) => prose("Warning", warning, columns));
  const commands = installCommandsOfAll(listedBuilds(snapshot));
  // Right below another build's failure, install commands without a heading would read as its fix.
  const isAfterFailure = builds.length > 1 && causes.some((block) => block.length > 0) && commands.length > 0;
  const install = isAfterFailure ? ["# To install what has succeeded:", ...commands] : commands;
  const notes = [...resubmissionNotes(snapshot), ...notesOf(snapshot)];
  const lead = [against ? comparisonBlock(snapshot, against, limits) : [], blockersBlock(snapshot, limits)].map(
    indented,
  );

  const blocks = [
    snapshot.label === "demo" ? [[span("This was a demo, with made-up logs.", "dim")]] : [],
    ...(isBrief(snapshot)
      ? [overview(snapshot, maxWidthOf(limits)), ...lead, ...causes]
      : [...lead, ...fullBuildBlocks(builds, causes, limits)]),
    indented(warnings),
    indented(install.map((line) => [span(line, line.startsWith("#") ? "dim" : undefined)])),
    [...indented(notes.flatMap((note) => wrapWords(note, columns).map((text) => [span(text, "warn")]))), ...closing],
  ].filter((block) => block.length > 0);
  const hasGapBefore = (index: number): boolean =>
    index > 0 && (limits.hasGaps || index === 1 || index === blocks.length - 1);
  return blocks.flatMap((block, index) => (hasGapBefore(index) ? [[], ...block] : block));
}

/**
 * A lone build has its causes between its table and its details. Several builds may share a cause, so theirs come last.
 */
function fullBuildBlocks(builds: readonly Build[], causes: readonly StyledLine[][], limits: Limits): StyledLine[][] {
  const [middle, end] = builds.length === 1 ? [causes, []] : [[], causes];
  const blocks = builds.flatMap((build) => {
    const { heading, table, details } = buildParts(build, limits);
    return [heading, indented(table), ...middle, indented(details)];
  });
  return [...blocks, ...end];
}

function overview(snapshot: Snapshot, columns: number): StyledLine[] {
  return [
    ...snapshot.projects.map(({ name, url }) => [span(name, "strong"), span(` · ${url}`, "dim")]),
    ...(againstOf(snapshot)?.isSaved ? [] : listedBuilds(snapshot)).map((build) => fitLine(titleLine(build), columns)),
  ];
}
