import type { Chroot, ChrootInBuild } from "../../model/snapshot.ts";
import * as words from "../../report/wording.ts";
import { formatRoughly } from "../../text/duration.ts";
import { firstFitting, joinLines, type StyledLine, span } from "../../text/styled.ts";
import { padEnd, truncate, truncateMiddle, widest } from "../../text/width.ts";
import type { DashboardEntry } from "../dashboard-order.ts";
import { bar } from "./gauge.ts";

/** Wide enough for every phase, and for all stages but `%generate_buildrequires`. */
const stepColumns = 10;
const timeColumns = 5;
const barColumns = 10;
const countColumns = 9;
const gap = span("  ");

export interface RowsOptions {
  readonly labelOf: (entry: ChrootInBuild) => string;
  readonly selectedKey: string | undefined;
  readonly columns: number;
}

/** A row per chroot: its state, name, step and time, then whatever matters most about it. */
export function chrootRows(
  entries: readonly DashboardEntry[],
  { labelOf, selectedKey, columns }: RowsOptions,
): StyledLine[] {
  const nameColumns = Math.min(widest(entries.map(labelOf)), Math.max(16, Math.floor(columns * 0.42)));
  return entries.map((entry) => {
    const { chroot } = entry;
    const isSelected = chroot.key === selectedKey;
    const cells = cellsOf(chroot, columns);
    const room = columns - nameColumns - cells.length - 6;
    return [
      span(isSelected ? "›" : " ", "strong"),
      words.symbolOf(chroot.state),
      span(" "),
      span(padEnd(truncateMiddle(labelOf(entry), nameColumns), nameColumns), isSelected ? "marked" : undefined),
      gap,
      span(cells, chroot.state === "running" || chroot.failure ? undefined : "dim"),
      ...detailOf(entry, labelOf, room),
    ];
  });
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
  { chroot, sameCauseAs, sharedBy = 1 }: DashboardEntry,
  labelOf: RowsOptions["labelOf"],
  columns: number,
): StyledLine {
  const { failure, progress } = chroot;
  if (sameCauseAs)
    return firstFitting(columns, [span(`same cause as ${labelOf(sameCauseAs)}`, "dim")], [span("same cause", "dim")]);
  if (failure) {
    const notes = [sharedBy > 1 && `${sharedBy} chroots`, chroot.mayFail && "allowed"].filter(Boolean).join(", ");
    const withoutDirectories = failure.summary.replace(/^[\w./+-]*\/(?=[^\s/]+:\d)/, "");
    const choices = [failure.summary, withoutDirectories].map((text) => [
      span(notes && `${notes}: `, "bad"),
      span(text),
    ]);
    return firstFitting(columns, ...choices);
  }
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
