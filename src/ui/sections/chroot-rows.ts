import type { Chroot, ChrootInBuild } from "../../model/snapshot.ts";
import type { Failure } from "../../model/verdict.ts";
import type { State } from "../../model/vocabulary.ts";
import * as words from "../../report/wording.ts";
import { formatRoughly } from "../../text/duration.ts";
import { firstFitting, joinLines, type Span, type StyledLine, span } from "../../text/styled.ts";
import { padEnd, truncate, truncateMiddle } from "../../text/width.ts";
import type { ListedChroot } from "../state/chroot-order.ts";
import { knownFailure } from "../state/failures.ts";
import { comparisonOf } from "./comparison.ts";
import { bar } from "./gauge.ts";

/** Wide enough for every phase, and for all stages but `%generate_buildrequires`. */
const stepColumns = 10;
const timeColumns = 5;
const barColumns = 10;
const countColumns = 9;
const gap = span("  ");

export interface RowOptions {
  readonly labelOf: (entry: ChrootInBuild) => string;
  /** The project that failures are compared with. */
  readonly against: string | null;
}

/** The cursor, the state and the name, with which the rows of chroots and of packages start. */
export function rowStart(state: State, name: string, isSelected: boolean, nameColumns: number): StyledLine {
  return [
    cursor(isSelected),
    words.symbolOf(state),
    span(" "),
    span(padEnd(truncateMiddle(name, nameColumns), nameColumns), isSelected ? "marked" : undefined),
  ];
}

/** What `rowStart` takes besides the name, with the gap after it. */
export const rowStartColumns = 5;

export function cursor(isSelected: boolean): Span {
  return span(isSelected ? "›" : " ", "strong");
}

/** A chroot's step and time, then whatever matters most about it. */
export function chrootStatus(
  entry: ListedChroot,
  options: RowOptions,
  screenColumns: number,
  room: number,
): StyledLine {
  const { chroot } = entry;
  const cells = cellsOf(chroot, screenColumns);
  return [
    span(cells, chroot.state === "running" || chroot.failure ? undefined : "dim"),
    ...detailOf(entry, options, room - cells.length),
  ];
}

/** Why a chroot failed, after the `marks` that qualify it. */
export function causeNote(
  chroot: Chroot,
  marks: readonly (string | false | null)[],
  columns: number,
  shorten = keepingThePlace,
): StyledLine {
  const failure = knownFailure(chroot);
  const notes = [...marks, chroot.mayFail && "allowed"].filter(Boolean).join(", ");
  const start = span(notes && `${notes}: `, "bad");
  if (!failure) return [start, span("log not read yet", "dim")];
  return firstFitting(columns, ...shorten(failure).map((text) => [start, span(text)]));
}

type Summarised = Pick<Failure, "summary" | "missing">;

/** A summary, and the same without the directories of its file. */
function keepingThePlace({ summary }: Summarised): string[] {
  return [summary, summary.replace(/^[\w./+-]*\/(?=[^\s/]+:\d)/, "")];
}

/** Ever shorter forms of a summary. Among many packages, what went wrong says more than where. */
export function keepingTheMessage(failure: Summarised): string[] {
  const missing = `missing ${failure.missing.join(", ")}`;
  // missing pkgconfig(fmt) >= 10  ->  missing fmt >= 10
  const brief = [missing, missing.replace(/\w+\(([^()]+)\)/g, "$1")];
  const message = failure.summary.replace(/^(?:\S+:\d+: |CMake Error at [^)]+\): )?(?:(?:fatal )?error: )?/, "");
  return [...keepingThePlace(failure), ...(failure.missing.length > 0 ? brief : [message])];
}

/** The step and the time. They give way to what is worth more: a cause, or what is being waited for. */
function cellsOf(chroot: Chroot, columns: number): string {
  const step = words.stepOf(chroot);
  const isNarrow = columns < 56;
  if (chroot.waiting || (chroot.failure && columns < 100)) return isNarrow ? "" : `${step}  `;
  const elapsed = chroot.elapsedSeconds === null ? "" : formatRoughly(chroot.elapsedSeconds);
  return `${padEnd(truncate(step, stepColumns), stepColumns)} ${isNarrow ? "" : `${elapsed.padStart(timeColumns)}  `}`;
}

function detailOf(
  { chroot, sameCauseAs, sharedBy = 1 }: ListedChroot,
  { labelOf, against }: RowOptions,
  columns: number,
): StyledLine {
  const { failure, progress } = chroot;
  const comparison = comparisonOf(chroot, against);
  if (sameCauseAs) {
    const choices = [`same cause as ${labelOf(sameCauseAs)}`, "same cause"];
    const start = span(comparison ? `${comparison}: ` : "", "bad");
    return firstFitting(columns, ...choices.map((text) => [start, span(text, "dim")]));
  }
  if (failure) return causeNote(chroot, [sharedBy > 1 && `${sharedBy} chroots`, comparison], columns);
  if (chroot.waiting) {
    const choices = [words.describeWait(chroot) ?? "", chroot.waiting.reason, chroot.phase];
    return firstFitting(columns, ...choices.map((text) => [span(text, "dim")]));
  }
  if (chroot.state !== "running")
    return chroot.signed.length > 0 ? [span(`${chroot.signed.length} signed`, "dim")] : [];

  const alarm = [chroot.isNearTimeout && "near the timeout", chroot.isStale && "stale", words.describeQuiet(chroot)]
    .filter(Boolean)
    .join(", ");
  const timeLeft = words.describeTimeLeft(chroot);
  const note: StyledLine = alarm ? [span(alarm, "warn")] : timeLeft ? [span(timeLeft, "dim")] : [];
  const retry: StyledLine = chroot.attempt > 1 ? [span(`attempt ${chroot.attempt}`, "warn")] : [];
  if (!progress) {
    const notes = joinLines([retry, note], gap);
    const aligned = [span(" ".repeat(barColumns + countColumns + 4)), ...notes];
    return firstFitting(columns, aligned, notes, alarm ? note : retry);
  }
  const gauge = bar(progress.done / progress.total, barColumns);
  const count: StyledLine = [span(words.formatProgress(progress).padEnd(countColumns))];
  const percent: StyledLine = [span(`${words.percentOf(progress)}%`.padStart(4))];
  const choices = [[gauge, count, retry, note], [gauge, percent, note], [percent, note], alarm ? [note] : [percent]];
  return firstFitting(columns, ...choices.map((parts) => joinLines(parts, gap)));
}
