import type { Progress } from "../../model/builder-log.ts";
import { knownFailure } from "../../model/failure.ts";
import type { Against } from "../../model/history.ts";
import type { Chroot, ChrootInBuild } from "../../model/snapshot.ts";
import type { State } from "../../model/vocabulary.ts";
import { keepingTheMessage, missingForms } from "../../report/cause-forms.ts";
import { markOf } from "../../report/comparison.ts";
import * as words from "../../report/wording.ts";
import { firstFitting, joinLines, lineWidth, type Span, type StyledLine, span } from "../../text/styled.ts";
import { padEnd, truncate, truncateMiddle, widest } from "../../text/width.ts";
import type { ListedChroot } from "../state/chroot-order.ts";
import { bar } from "./gauge.ts";

/** The step's column is wide enough for every phase, and for all stages but `%generate_buildrequires`. */
const stepColumns = 10;
/** The time's column has room for `12m/20m!`, so that it seldom has to widen. */
const leastTimeColumns = 8;
const barColumns = 10;
const countColumns = 9;
const gap = span("  ");

export interface RowOptions {
  readonly labelOf: (entry: ChrootInBuild) => string;
  /** The project that failures are compared with. */
  readonly against: Against | null;
  readonly timeColumns: number;
}

/** The width that the rows' times need, or 0 if there are none, as with builder logs alone. */
export function timeColumnsOf(entries: readonly ChrootInBuild[]): number {
  const hasTimes = entries.some(({ build, chroot }) => build.url !== null || chroot.elapsedSeconds !== null);
  return hasTimes
    ? Math.max(leastTimeColumns, widest(entries.map(({ chroot }) => words.formatAgainstPrediction(chroot))))
    : 0;
}

export function timeOf(chroot: Chroot, columns = 0): Span {
  const text = words.formatAgainstPrediction(chroot);
  const isLate = text.endsWith("!");
  const tone = chroot.state !== "running" ? "dim" : isLate ? "warn" : undefined;
  // The `!` of a late build sticks out to the right, so that the figures stay aligned.
  return span(columns === 0 ? text : `${text}${isLate ? "" : " "}`.padStart(columns), tone);
}

/** Draws the start of a chroot's or a package's row: the cursor, the state and the name. */
export function rowStart(state: State, name: string, isSelected: boolean, nameColumns: number): StyledLine {
  return [
    cursor(isSelected),
    words.symbolOf(state),
    span(" "),
    span(padEnd(truncateMiddle(name, nameColumns), nameColumns), isSelected ? "marked" : undefined),
  ];
}

/** The columns that `rowStart` takes besides the name, including the gap after the name. */
export const rowStartColumns = 5;

export function cursor(isSelected: boolean): Span {
  return span(isSelected ? "›" : " ", "strong");
}

/** A chroot's step and time, then whatever matters most about it. */
export function chrootStatus(entry: ListedChroot, options: RowOptions, room: number): StyledLine {
  const cells = stepAndTimeOf(entry.chroot, room, options.timeColumns);
  const rest = room - lineWidth(cells);
  return cells.length > 0 && rest < 4 ? cells : [...cells, ...detailOf(entry, options, rest, cells.length > 0)];
}

/** Why a chroot failed, after the `marks` that qualify it. */
export function causeNote(chroot: Chroot, marks: readonly (string | false | null)[], columns: number): StyledLine {
  const failure = knownFailure(chroot);
  const notes = [...marks, chroot.mayFail && "allowed"].filter(Boolean).join(", ");
  const start = span(notes && `${notes}: `, "bad");
  if (!failure) return [start, span("log not read yet", "dim")];
  if (failure.blockedBy) return [start, span(`waits for ${failure.blockedBy.join(", ")}`)];
  const more = span(
    failure.findingCount > 1 && failure.missing.length === 0 ? `  +${failure.findingCount - 1}` : "",
    "dim",
  );
  // Each tool has its own words for a missing dependency, and a list reads better with a single wording.
  const texts = failure.missing.length > 0 ? missingForms(failure) : keepingTheMessage(failure);
  return firstFitting(columns, ...texts.map((text) => [start, span(text), more]), [start, span(texts.at(-1) ?? "")]);
}

/**
 * Draws the step and the time, in the same columns in every row. In little room the step is cut, and both give way to
 * the cause of a failure or the reason for a wait.
 */
function stepAndTimeOf(chroot: Chroot, room: number, timeColumns: number): StyledLine {
  if (room < 30 && (chroot.failure || chroot.waiting)) return [];
  const width = Math.max(1, Math.min(stepColumns, room - timeColumns - 1));
  const step = span(
    `${padEnd(truncate(words.stepOf(chroot), width), width)} `,
    chroot.state === "running" || chroot.failure ? undefined : "dim",
  );
  const hasTime = timeColumns > 0 && !(chroot.failure && room < 44);
  return hasTime ? [step, timeOf(chroot, timeColumns), span(room > width + timeColumns + 4 ? " " : "")] : [step];
}

function detailOf(
  { chroot, sameCauseAs, sharedBy = 1 }: ListedChroot,
  { labelOf, against }: RowOptions,
  columns: number,
  hasStep: boolean,
): StyledLine {
  const { failure, progress } = chroot;
  const comparison = markOf(chroot, against);
  if (sameCauseAs) {
    const choices = [`same cause as ${labelOf(sameCauseAs)}`, "same cause"];
    const start = span(comparison ? `${comparison}: ` : "", "bad");
    return firstFitting(columns, ...choices.map((text) => [start, span(text, "dim")]));
  }
  if (failure) return causeNote(chroot, [sharedBy > 1 && `${sharedBy} chroots`, comparison], columns);
  if (chroot.waiting) {
    const choices = [words.describeWait(chroot) ?? "", chroot.waiting.reason, hasStep ? "" : chroot.phase];
    return firstFitting(columns, ...choices.map((text) => [span(text, "dim")]));
  }
  if (chroot.isFixed) return [span("fixed", "good")];
  if (chroot.skipReason) return [span(chroot.skipReason, "dim")];
  if (chroot.state !== "running")
    return chroot.signed.length > 0 ? [span(`${chroot.signed.length} signed`, "dim")] : [];

  const alarm = [chroot.isNearTimeout && "near the timeout", chroot.isStale && "stale", words.describeQuiet(chroot)]
    .filter(Boolean)
    .join(", ");
  const timeLeft = words.shortTimeLeft(chroot);
  const signed = chroot.signed.length > 0 ? `${chroot.signed.length} signed` : null;
  const note = alarm ? [span(alarm, "warn")] : timeLeft ? [span(timeLeft, "dim")] : [];
  const retry: StyledLine = chroot.attempt > 1 ? [span(`attempt ${chroot.attempt}`, "warn")] : [];
  // The form of the gauge depends only on the room, so that all rows have the same form.
  const gauge = signed ? [span(signed.padEnd(lineWidth(gaugeOf(null, columns))))] : gaugeOf(progress, columns);
  const choices = [[gauge, retry, note], alarm ? [note] : [gauge, retry], ...(alarm ? [] : [[]])];
  return firstFitting(columns, ...choices.map((parts) => joinLines(parts, gap)));
}

/** Draws the progress gauge, or blanks where there is no progress, so that what follows stays in its column. */
function gaugeOf(progress: Progress | null, columns: number): StyledLine {
  const [hasBar, hasCount] = [columns >= 26, columns >= 44];
  const figureColumns = hasCount ? countColumns : 4;
  if (!progress) return [span(" ".repeat((hasBar ? barColumns + 1 : 0) + figureColumns))];
  const figure = hasCount
    ? words.formatProgress(progress).padEnd(figureColumns)
    : `${words.percentOf(progress)}%`.padStart(figureColumns);
  return [...(hasBar ? [...bar(progress.done / progress.total, barColumns), span(" ")] : []), span(figure)];
}
