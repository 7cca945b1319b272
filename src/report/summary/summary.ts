import { type Build, failedChroots, mainChroots, type Snapshot } from "../../model/snapshot.ts";
import { fitLine, lineWidth, type StyledLine, span } from "../../text/styled.ts";
import { wrapWords } from "../../text/width.ts";
import { describeSides, type SortedFailures, sortFailures } from "../failures.ts";
import { installCommandsOfAll } from "../install.ts";
import { isBrief, listedBuilds } from "../scope.ts";
import { notesOf, verdictOf } from "../verdict.ts";
import { collectWarnings } from "../warnings.ts";
import { looks, symbolOf } from "../wording.ts";
import { buildParts, titleLine } from "./build.ts";
import { causeBlock } from "./cause.ts";
import { indented, prose } from "./fields.ts";
import { briefBlocks } from "./many.ts";
import { fittingRoom, fullRoom, type Room, sharedRoom } from "./room.ts";

/** A terminal of 24 rows has the next prompt in its last. */
const rowsForOneFailure = 23;

/** What stays in the scrollback. It ends with the verdict, in words that agree with `exitCode`. */
export function summarize(snapshot: Snapshot, exitCode: number, columns: number): StyledLine[] {
  const { builds, awaited } = snapshot;
  if (builds.length === 0 && awaited.length === 0) return [];
  const failures = sortFailures(builds);
  const draw = (room: Room): StyledLine[] => layOut(snapshot, failures, exitCode, room);
  const causeCount = failures.detailed.length;
  if (causeCount === 0) return draw(fullRoom(columns - 2));
  if (causeCount > 1 || builds.length > 1) return draw(sharedRoom(columns - 2));
  const heightOf = (lines: readonly StyledLine[]): number =>
    lines.reduce((rows, line) => rows + Math.max(1, Math.ceil(lineWidth(line) / columns)), 0);
  return draw(fittingRoom(columns - 2, (room) => heightOf(draw(room)) <= rowsForOneFailure));
}

function layOut(snapshot: Snapshot, failures: SortedFailures, exitCode: number, room: Room): StyledLine[] {
  const { builds, projects } = snapshot;
  const { columns } = room;
  const against = projects.find((project) => project.against)?.against ?? null;
  const setting = { namesPackages: builds.length > 1, namesChroots: mainChroots(snapshot).length > 1, against };
  const causes = [
    ...failures.detailed.map((group) => causeBlock(group, setting, room)),
    ...briefBlocks(failures, against, columns),
  ].map(indented);
  const warnings = collectWarnings(snapshot).flatMap((warning) => prose("Warning", warning, columns));
  const commands = installCommandsOfAll(listedBuilds(snapshot));
  // Right below another build's failure, they would read as its fix.
  const isAfterFailure = builds.length > 1 && causes.some((block) => block.length > 0) && commands.length > 0;
  const install = isAfterFailure ? ["# To install what has succeeded:", ...commands] : commands;
  const notes = [...(against ? describeSides(failedChroots(builds), against) : []), ...notesOf(snapshot)];
  const { state, words, totals } = verdictOf(snapshot, exitCode);

  const blocks = [
    snapshot.label === "demo" ? [[span("This was a demo, with made-up logs.", "dim")]] : [],
    ...(isBrief(snapshot) ? [overview(snapshot, columns), ...causes] : inFull(builds, causes, room)),
    indented(warnings),
    indented(install.map((line) => [span(line, line.startsWith("#") ? "dim" : undefined)])),
    [
      ...indented(notes.flatMap((note) => wrapWords(note, columns).map((text) => [span(text, "warn")]))),
      [
        symbolOf(state),
        span(` ${words}`, state === "pending" ? undefined : looks[state].tone),
        span(totals && ` · ${totals}`),
      ],
    ],
  ].filter((block) => block.length > 0);
  const hasGapBefore = (index: number): boolean =>
    index > 0 && (room.hasGaps || index === 1 || index === blocks.length - 1);
  return blocks.flatMap((block, index) => (hasGapBefore(index) ? [[], ...block] : block));
}

/** A lone build has its causes in its middle. Several have them at the end, since they may share one. */
function inFull(builds: readonly Build[], causes: readonly StyledLine[][], room: Room): StyledLine[][] {
  const [middle, end] = builds.length === 1 ? [causes, []] : [[], causes];
  const blocks = builds.flatMap((build) => {
    const { heading, table, details } = buildParts(build, room);
    return [heading, indented(table), ...middle, indented(details)];
  });
  return [...blocks, ...end];
}

function overview(snapshot: Snapshot, columns: number): StyledLine[] {
  return [
    ...snapshot.projects.map(({ name, url }) => [span(name, "strong"), span(` · ${url}`, "dim")]),
    ...listedBuilds(snapshot).map((build) => fitLine(titleLine(build), columns)),
  ];
}
