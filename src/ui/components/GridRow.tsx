import { Box } from "ink";
import { memo, type ReactNode } from "react";
import type { Against } from "../../model/history.ts";
import { type Chroot, isSource } from "../../model/snapshot.ts";
import { isFinal } from "../../model/vocabulary.ts";
import { markOf } from "../../report/comparison.ts";
import { describeQuiet, looks, percentOf, stepOf } from "../../report/wording.ts";
import { firstFitting, joinLines, lineWidth, type Span, type StyledLine, span } from "../../text/styled.ts";
import { causeNote, rowStart, rowStartColumns, timeOf } from "../sections/chroot-rows.ts";
import type { GridLayout } from "../sections/grid-layout.ts";
import { cellAt, type TableRow } from "../state/table.ts";
import { Line } from "./Line.tsx";

interface GridRowProps {
  readonly row: TableRow;
  readonly layout: GridLayout;
  readonly against: Against | null;
  readonly isSelected: boolean;
  /** The chroot that the row's note describes. */
  readonly notedChroot: Chroot | undefined;
  /** The chroot name of the selected cell, or `null` if that cell is not in this row. */
  readonly column: string | null;
}

/**
 * One package's row in the grid: its name, a symbol for each chroot, and a note on the chroot that most needs a look.
 */
export const GridRow = memo(function GridRow({
  row,
  layout,
  against,
  isSelected,
  notedChroot,
  column,
}: GridRowProps): ReactNode {
  const { nameColumns, placed, cellColumns, noteColumns } = layout;
  return (
    <Box flexShrink={0}>
      <Line line={rowStart(row.state, row.name, isSelected, nameColumns)} columns={nameColumns + rowStartColumns} />
      <Line line={cellsOf(row, placed, column)} columns={cellColumns} />
      {notedChroot && noteColumns >= 6 && (
        <Line line={noteOf(notedChroot, against, noteColumns)} columns={noteColumns} />
      )}
    </Box>
  );
});

/** Draws a row's state symbols. Neighbouring symbols of one tone share a span, as each span costs Ink a node. */
function cellsOf(row: TableRow, placed: GridLayout["placed"], selected: string | null): StyledLine {
  const spans: Span[] = [];
  let gap = "";
  for (const { name, width } of placed) {
    const cell = cellAt(row, name);
    const look = cell && looks[cell.chroot.state];
    const [symbol, tone] = [look?.symbol ?? " ", name === selected ? "marked" : look?.tone] as const;
    const last = spans.at(-1);
    if (last && last.tone === tone) spans[spans.length - 1] = span(last.text + gap + symbol, tone);
    else spans.push(span(gap), span(symbol, tone));
    gap = " ".repeat(width - 1);
  }
  return spans;
}

/** A row's note gives the cause of a failure, or else the stage and the progress. A plain success has no note. */
function noteOf(chroot: Chroot, against: Against | null, columns: number): StyledLine {
  const source = isSource(chroot) && "SRPM";
  if (chroot.failure) return causeNote(chroot, [source, markOf(chroot, against)], columns);
  if (chroot.isFixed) return [span("fixed", "good")];
  if (isFinal(chroot.state)) return chroot.state === "canceled" ? [span("canceled", "dim")] : [];
  const step = [source, stepOf(chroot)].filter(Boolean).join(" ");
  const tone = chroot.state === "running" ? "active" : "dim";
  const alarm = chroot.isNearTimeout ? "near the timeout" : describeQuiet(chroot);
  const parts = [
    [span(step, tone)],
    [timeOf(chroot)],
    chroot.progress ? [span(`${percentOf(chroot.progress)}%`, tone)] : [],
    alarm ? [span(alarm, "warn")] : [],
  ];
  const shown = parts.filter((part) => lineWidth(part) > 0);
  const choices = [shown, shown.slice(0, 2), shown.slice(1, 2).concat(shown.length < 2 ? shown : [])];
  return firstFitting(columns, ...choices.map((each) => joinLines(each, span(" "))));
}
