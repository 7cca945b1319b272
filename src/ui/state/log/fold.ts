import { type Span, type StyledLine, span, textOf } from "../../../text/styled.ts";
import { takeColumns } from "../../../text/width.ts";

/** The part between two offsets of its text. */
export function sliceLine(line: StyledLine, start: number, end: number): StyledLine {
  const spans: Span[] = [];
  let at = 0;
  for (const { text, tone } of line) {
    if (at >= end) break;
    if (at + text.length > start) spans.push(span(text.slice(Math.max(0, start - at), end - at), tone));
    at += text.length;
  }
  return spans;
}

/** What shows from a column on. It is a little too wide where the line goes on, so that it is drawn as cut. */
export function windowOf(line: StyledLine, firstColumn: number, columns: number): StyledLine {
  const text = textOf(line);
  const start = firstColumn === 0 ? 0 : takeColumns(text, firstColumn).length;
  return sliceLine(line, start, start + takeColumns(text.slice(start), columns + 2).length);
}

/** The offsets at which the rows of a wrapped text start. */
export function rowStarts(text: string, columns: number, keepsWords: boolean): number[] {
  const starts = [0];
  for (let at = 0; ; ) {
    const row = takeColumns(text.slice(at), Math.max(2, columns));
    if (at + row.length === text.length) return starts;
    const lastWord = keepsWords ? row.lastIndexOf(" ") + 1 : 0;
    at += lastWord > row.length / 2 ? lastWord : row.length;
    starts.push(at);
  }
}
