import { isDeepStrictEqual } from "node:util";
import { Box, type DOMElement, measureElement } from "ink";
import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import { type StyledLine, span } from "../../../text/styled.ts";
import { Line } from "../../components/Line.tsx";
import type { LogRow } from "../../state/log/log-window.ts";

export interface LogPaneProps {
  readonly rows: readonly LogRow[];
  readonly columns: number;
  readonly gutterColumns: number;
  readonly markedLine: number | null;
  readonly findingLines: readonly number[];
  /** The text to show when there are no rows. */
  readonly placeholder: string;
  /** Receives the number of rows that fit in the pane. */
  readonly onMeasure: (rows: number) => void;
}

/**
 * Shows the log in the height that the rest of the page leaves. Rows are keyed by their place in the log, so a scroll
 * renders only the new ones.
 */
export function LogPane({
  rows,
  markedLine,
  findingLines,
  placeholder,
  onMeasure,
  ...widths
}: LogPaneProps): ReactNode {
  const pane = useRef<DOMElement>(null);
  useLayoutEffect(() => {
    if (pane.current) onMeasure(Math.max(1, measureElement(pane.current).height));
  });
  return (
    <Box ref={pane} flexDirection="column" flexBasis={0} flexGrow={1}>
      {rows.length === 0 && <Line line={[span(` ${placeholder}`, "dim")]} columns={widths.columns} />}
      {rows.map((row) => (
        <Row
          key={`${row.line} ${row.part}`}
          row={row}
          isMarked={row.line === markedLine}
          isFinding={findingLines.includes(row.line)}
          {...widths}
        />
      ))}
    </Box>
  );
}

interface RowProps extends Pick<LogPaneProps, "columns" | "gutterColumns"> {
  readonly row: LogRow;
  readonly isMarked: boolean;
  readonly isFinding: boolean;
}

const Row = memo(function Row(props: RowProps): ReactNode {
  const { row, columns, gutterColumns } = props;
  return (
    <Box flexShrink={0}>
      <Line line={gutterOf(props)} columns={gutterColumns} />
      <Line line={row.text} columns={columns - gutterColumns} />
    </Box>
  );
}, isDeepStrictEqual);

function gutterOf({ row: { line, part, isInMessage }, gutterColumns, isMarked, isFinding }: RowProps): StyledLine {
  const isFirst = part === 0;
  const mark = isFirst && isFinding ? "✗" : isInMessage ? "│" : isFirst && isMarked ? "›" : " ";
  // Lines that were fetched ahead from the end of the log count from -1, as their true numbers are not known yet.
  const number = !isFirst ? "" : line < 0 ? "·" : String(line);
  return [
    span(mark, isInMessage ? "bad" : "strong"),
    span(number.padStart(gutterColumns - 2), isFirst && isMarked ? "marked" : "dim"),
  ];
}
