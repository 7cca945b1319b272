import { Box } from "ink";
import { memo, type ReactNode } from "react";
import { type Chroot, isSource } from "../../model/snapshot.ts";
import { isFinal } from "../../model/vocabulary.ts";
import { describeQuiet, looks, percentOf, stepOf } from "../../report/wording.ts";
import { type Span, type StyledLine, span } from "../../text/styled.ts";
import { causeNote, rowStart, rowStartColumns } from "../sections/chroot-rows.ts";
import { comparisonOf } from "../sections/comparison.ts";
import type { GridLayout } from "../sections/grid-layout.ts";
import { cellAt, type TableRow } from "../state/table.ts";
import { Line } from "./Line.tsx";

interface GridRowProps {
  readonly row: TableRow;
  readonly layout: GridLayout;
  readonly against: string | null;
  readonly isSelected: boolean;
  /** The selected cell's chroot, if it is in this row. */
  readonly column: string | null;
}

/** A package: its name, a symbol for each chroot, and a note on the one that most needs a look. */
export const GridRow = memo(function GridRow({ row, layout, against, isSelected, column }: GridRowProps): ReactNode {
  const { nameColumns, placed, cellColumns, noteColumns } = layout;
  return (
    <Box flexShrink={0}>
      <Line line={rowStart(row.state, row.name, isSelected, nameColumns)} columns={nameColumns + rowStartColumns} />
      <Line line={cellsOf(row, placed, column)} columns={cellColumns} />
      {row.foremost && noteColumns >= 6 && (
        <Line line={noteOf(row.foremost.chroot, against, noteColumns)} columns={noteColumns} />
      )}
    </Box>
  );
});

/** Neighbours of one tone share a span, as each span costs Ink a node. */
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

/** The cause, or the stage and the progress. What went well needs no words. */
function noteOf(chroot: Chroot, against: string | null, columns: number): StyledLine {
  const source = isSource(chroot) && "SRPM";
  if (chroot.failure) return causeNote(chroot, [source, comparisonOf(chroot, against)], columns);
  if (isFinal(chroot.state)) return chroot.state === "canceled" ? [span("canceled", "dim")] : [];
  const step = [source, stepOf(chroot), chroot.progress && `${percentOf(chroot.progress)}%`].filter(Boolean).join(" ");
  const alarm = chroot.isNearTimeout ? "near the timeout" : describeQuiet(chroot);
  return [span(step, chroot.state === "running" ? "active" : "dim"), span(alarm ? `  ${alarm}` : "", "warn")];
}
