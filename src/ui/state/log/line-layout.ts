import type { LogPages, Matches } from "../../../model/log-pages.ts";
import { type StyledLine, span, textOf } from "../../../text/styled.ts";
import { widthOf } from "../../../text/width.ts";
import { isInMessage, messageStartIn, type PlacedFinding } from "./findings.ts";
import { rowStarts, sliceLine, windowOf } from "./fold.ts";
import { paint } from "./paint.ts";

/** A few screens' worth. */
const cachedLines = 256;
/** Of a finding's line, this much around the start of its message is unfolded. */
const [keptBeforeMessage, keptOfMessage] = [300, 700];

/** All that a line's rows depend on, besides its text. */
export interface Look {
  readonly edition: number;
  readonly columns: number;
  readonly wraps: boolean;
  /** Columns scrolled off to the left, while lines are not wrapped. */
  readonly shift: number;
  readonly matches: Matches | null;
  readonly findings: readonly PlacedFinding[];
}

export interface LaidLine {
  readonly rowCount: number;
  readonly row: (part: number) => StyledLine;
  /** Its width, if it is on one row that can be scrolled sideways; else 0. */
  readonly scrollWidth: number;
  /** It holds a finding's message, which starts on this row. */
  readonly messagePart: number | null;
  /** Where its first match is. */
  readonly match: { readonly part: number; readonly startColumn: number; readonly endColumn: number } | null;
}

/** Turns log lines into rows, each once: a line of 60 kB costs nothing for as long as it stays on screen. */
export class LineLayout {
  readonly #pages: LogPages;
  readonly #cache = new Map<number, LaidLine>();
  #look: Look = { edition: -1, columns: 80, wraps: false, shift: 0, matches: null, findings: [] };
  #seen = { lineCount: 0, byteCount: 0 };

  constructor(pages: LogPages) {
    this.#pages = pages;
  }

  /** Forgets what a new look, or the growth of the log, has outdated. */
  update(look: Look): void {
    const { lineCount, byteCount } = this.#pages.status();
    if (byteCount !== this.#seen.byteCount) {
      for (const line of this.#cache.keys()) if (line >= this.#seen.lineCount) this.#cache.delete(line);
    }
    if (Object.entries(look).some(([name, value]) => this.#look[name as keyof Look] !== value)) this.#cache.clear();
    this.#seen = { lineCount, byteCount };
    this.#look = look;
  }

  of(line: number): LaidLine {
    const laid = this.#cache.get(line) ?? this.#lay(line);
    this.#cache.delete(line);
    this.#cache.set(line, laid);
    for (const oldest of this.#cache.keys()) {
      if (this.#cache.size <= cachedLines) break;
      this.#cache.delete(oldest);
    }
    return laid;
  }

  #lay(line: number): LaidLine {
    const { columns, wraps, shift, matches, findings } = this.#look;
    const pages = this.#pages;
    const raw = pages.line(line);
    const finding = findings.findLast((candidate) => isInMessage(line, candidate, (number) => pages.line(number)));
    const whole = paint(raw, { tone: finding && "bad", matches: matches?.rangesIn(raw) ?? [], shortensPaths: !wraps });
    const spans = finding && !wraps ? aroundMessage(whole, finding) : whole;
    const text = textOf(spans);
    const starts = wraps || finding ? rowStarts(text, columns, !wraps) : null;
    const partAt = (offset: number): number => starts?.findLastIndex((start) => start <= offset) ?? 0;

    const marked = spans.findIndex(({ tone }) => tone === "marked");
    const lead = textOf(spans.slice(0, Math.max(0, marked)));
    const startColumn = widthOf(lead);
    const endColumn = startColumn + widthOf(spans[marked]?.text ?? "");
    const window = starts ? [] : windowOf(spans, shift, columns);
    return {
      rowCount: starts?.length ?? 1,
      row: starts ? (part) => sliceLine(spans, starts[part] ?? 0, starts[part + 1] ?? text.length) : () => window,
      scrollWidth: starts ? 0 : widthOf(text),
      messagePart: finding ? partAt(messageStartIn(text, finding)) : null,
      match: marked < 0 ? null : { part: partAt(lead.length), startColumn, endColumn },
    };
  }
}

function aroundMessage(line: StyledLine, finding: PlacedFinding): StyledLine {
  const text = textOf(line);
  const message = messageStartIn(text, finding);
  const [start, end] = [Math.max(0, message - keptBeforeMessage), message + keptOfMessage];
  const gap = span("…", "dim");
  return [...(start > 0 ? [gap] : []), ...sliceLine(line, start, end), ...(end < text.length ? [gap] : [])];
}
