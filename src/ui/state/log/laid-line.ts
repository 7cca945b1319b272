import type { Finding } from "../../../model/cause.ts";
import { detach } from "../../../text/sanitize.ts";
import { type Span, type StyledLine, span, textOf } from "../../../text/styled.ts";
import { takeColumns, widthOf } from "../../../text/width.ts";
import { messageStartIn } from "./findings.ts";

/** A finding's line is unfolded for this many characters before and after the start of its message. */
const [keptBeforeMessage, keptOfMessage] = [300, 700];

/** A painted log line, laid out as rows of the screen. */
export interface LaidLine {
  readonly spans: StyledLine;
  /** The offsets in the line's text at which its rows start. */
  readonly rowStarts: readonly number[];
  /** The line's full width and the columns of its first match, if the line is cut; `null` if it is wrapped. */
  readonly cut: { readonly width: number; readonly match: readonly [start: number, end: number] | null } | null;
  /** The row on which the line's first search match starts. */
  readonly matchPart: number;
  /** The row on which a finding's message starts, or `null` if the line holds none. */
  readonly messagePart: number | null;
}

export function rowOf({ spans, rowStarts }: LaidLine, part: number): StyledLine {
  return sliceLine(spans, rowStarts[part] ?? 0, rowStarts[part + 1] ?? Number.POSITIVE_INFINITY);
}

/**
 * Lays out a line as one row that starts at `firstColumn`. Where the line goes on, the row is left a little too wide,
 * so that it is drawn as cut.
 */
export function cutLine(line: StyledLine, firstColumn: number, columns: number): LaidLine {
  const text = textOf(line);
  const start = firstColumn === 0 ? 0 : takeColumns(text, firstColumn).length;
  const shown = sliceLine(line, start, start + takeColumns(text.slice(start), columns + 2).length);
  const match = firstMatchIn(line);
  const columnAt = (offset: number): number => widthOf(text.slice(0, offset));
  return {
    spans: shown.map(({ text, tone }) => span(detach(text), tone)),
    rowStarts: [0],
    cut: { width: widthOf(text), match: match && [columnAt(match[0]), columnAt(match[1])] },
    matchPart: 0,
    messagePart: null,
  };
}

/** Lays out a whole line in rows of at most `columns`. */
export function wrapLine(spans: StyledLine, columns: number, finding?: Finding, keepsWords = false): LaidLine {
  const text = textOf(spans);
  const rowStarts = rowStartsOf(text, columns, keepsWords);
  const partAt = (offset: number): number => rowStarts.findLastIndex((start) => start <= offset);
  return {
    spans,
    rowStarts,
    cut: null,
    matchPart: partAt(firstMatchIn(spans)?.[0] ?? 0),
    messagePart: finding ? partAt(messageStartIn(text, finding)) : null,
  };
}

/** Lays out a finding's message and the text near it, breaking rows between words. */
export function unfoldLine(line: StyledLine, columns: number, finding: Finding): LaidLine {
  const text = textOf(line);
  const message = messageStartIn(text, finding);
  const [start, end] = [Math.max(0, message - keptBeforeMessage), message + keptOfMessage];
  const gap = span("…", "dim");
  const kept = [...(start > 0 ? [gap] : []), ...sliceLine(line, start, end), ...(end < text.length ? [gap] : [])];
  return wrapLine(kept, columns, finding, true);
}

function firstMatchIn(line: StyledLine): [start: number, end: number] | null {
  const index = line.findIndex(({ tone }) => tone === "marked");
  return index < 0 ? null : [textOf(line.slice(0, index)).length, textOf(line.slice(0, index + 1)).length];
}

/** Returns the part of a styled line between two offsets of its text. */
function sliceLine(line: StyledLine, start: number, end: number): StyledLine {
  const spans: Span[] = [];
  let at = 0;
  for (const { text, tone } of line) {
    if (at >= end) break;
    if (at + text.length > start) spans.push(span(text.slice(Math.max(0, start - at), end - at), tone));
    at += text.length;
  }
  return spans;
}

function rowStartsOf(text: string, columns: number, keepsWords: boolean): number[] {
  const starts = [0];
  for (let at = 0; ; ) {
    const row = takeColumns(text.slice(at), Math.max(2, columns));
    if (at + row.length === text.length) return starts;
    const lastWord = keepsWords ? row.lastIndexOf(" ") + 1 : 0;
    at += lastWord > row.length / 2 ? lastWord : row.length;
    starts.push(at);
  }
}
