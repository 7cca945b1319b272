import type { Progress } from "../../model/builder-log.ts";
import type { Failure } from "../../model/failure.ts";
import { knownFailure } from "../../model/failure.ts";
import type { Chroot, ChrootInBuild } from "../../model/snapshot.ts";
import type { State } from "../../model/vocabulary.ts";
import * as words from "../../report/wording.ts";
import { formatRoughly } from "../../text/duration.ts";
import { firstFitting, joinLines, type Span, type StyledLine, span } from "../../text/styled.ts";
import { padEnd, truncate, truncateMiddle } from "../../text/width.ts";
import type { ListedChroot } from "../state/chroot-order.ts";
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
  /** Builder logs alone have none, and need no column for them. */
  readonly hasTimes: boolean;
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
export function chrootStatus(entry: ListedChroot, options: RowOptions, room: number): StyledLine {
  const { chroot } = entry;
  const cells = cellsOf(chroot, room, options.hasTimes);
  return [
    span(cells, chroot.state === "running" || chroot.failure ? undefined : "dim"),
    ...detailOf(entry, options, room - cells.length),
  ];
}

/** Why a chroot failed, after the `marks` that qualify it. */
export function causeNote(chroot: Chroot, marks: readonly (string | false | null)[], columns: number): StyledLine {
  const failure = knownFailure(chroot);
  const notes = [...marks, chroot.mayFail && "allowed"].filter(Boolean).join(", ");
  const start = span(notes && `${notes}: `, "bad");
  if (!failure) return [start, span("log not read yet", "dim")];
  const more = span(
    failure.findingCount > 1 && failure.missing.length === 0 ? `  +${failure.findingCount - 1}` : "",
    "dim",
  );
  // Each tool has its own words for what is missing, and a list reads better with one.
  const texts = failure.missing.length > 0 ? missingForms(failure) : keepingTheMessage(failure);
  return firstFitting(columns, ...texts.map((text) => [start, span(text), more]), [start, span(texts.at(-1) ?? "")]);
}

type Summarised = Pick<Failure, "summary" | "missing">;

/** Ever shorter forms of a summary. What went wrong says more than where, so the place goes first. */
export function keepingTheMessage(failure: Summarised): string[] {
  const { summary } = failure;
  const withoutDirectories = summary.replace(/^[\w./+-]*\/(?=[^\s/]+:\d)/, "");
  const message = summary.replace(/^(?:\S+:\d+: |CMake Error at [^)]+\): )?(?:(?:fatal )?error: )?/, "");
  return [summary, withoutDirectories, ...(failure.missing.length > 0 ? missingForms(failure) : [message])];
}

/** `missing pkgconfig(fmt) >= 10`, and `missing fmt >= 10` */
function missingForms({ missing }: Summarised): string[] {
  const names = missing.join(", ");
  const start = missing.length > 1 ? `${missing.length} missing:` : "missing";
  return [`${start} ${names}`, `${start} ${names.replace(/\w+\(([^()]+)\)/g, "$1")}`];
}

/** The step and the time, in the same columns in every row. In little room the time gives way, and to a cause both do. */
function cellsOf(chroot: Chroot, room: number, hasTimes: boolean): string {
  const step = padEnd(truncate(words.stepOf(chroot), stepColumns), stepColumns);
  if (room < 26 && (chroot.failure || chroot.waiting)) return "";
  const elapsed = chroot.elapsedSeconds === null ? "" : formatRoughly(chroot.elapsedSeconds);
  return `${step} ${room < 36 || !hasTimes ? "" : `${elapsed.padStart(timeColumns)}  `}`;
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
  if (chroot.skipReason) return [span(chroot.skipReason, "dim")];
  if (chroot.state !== "running")
    return chroot.signed.length > 0 ? [span(`${chroot.signed.length} signed`, "dim")] : [];

  const alarm = [chroot.isNearTimeout && "near the timeout", chroot.isStale && "stale", words.describeQuiet(chroot)]
    .filter(Boolean)
    .join(", ");
  const times = [words.describeTimeLeft(chroot), words.shortTimeLeft(chroot)];
  const notes = alarm ? [[span(alarm, "warn")]] : times.flatMap((text) => (text ? [[span(text, "dim")]] : []));
  const retry: StyledLine = chroot.attempt > 1 ? [span(`attempt ${chroot.attempt}`, "warn")] : [];
  // The room alone decides on the gauge, so that all rows have the same one.
  const gauge = gaugeOf(progress, columns);
  const choices = [...notes.map((note) => [gauge, retry, note]), ...(alarm ? [notes] : [[gauge, retry]])];
  return firstFitting(columns, ...choices.map((parts) => joinLines(parts, gap)));
}

/** Blank where there is no progress, so that what follows it stays in its column. */
function gaugeOf(progress: Progress | null, columns: number): StyledLine {
  const [hasBar, hasCount] = [columns >= 28, columns >= 52];
  const figureColumns = hasCount ? countColumns : 4;
  if (!progress) return [span(" ".repeat((hasBar ? barColumns + 1 : 0) + figureColumns))];
  const figure = hasCount
    ? words.formatProgress(progress).padEnd(figureColumns)
    : `${words.percentOf(progress)}%`.padStart(figureColumns);
  return [...(hasBar ? [...bar(progress.done / progress.total, barColumns), span(" ")] : []), span(figure)];
}
