import type { LogPages, Matches } from "../../../model/log-pages.ts";
import { isInMessage, type PlacedFinding } from "./findings.ts";
import { cutLine, type LaidLine, unfoldLine, wrapLine } from "./laid-line.ts";
import { paint } from "./paint.ts";

/** The cache holds several screens of rows. The latest few lines stay in it however many rows they have. */
const cachedRows = 500;
const leastCachedLines = 4;

/** All that a line's rows depend on, besides its text. */
export interface LayoutOptions {
  readonly edition: number;
  readonly columns: number;
  readonly wraps: boolean;
  /** Columns scrolled off to the left, while lines are not wrapped. */
  readonly shift: number;
  readonly matches: Matches | null;
  readonly findings: readonly PlacedFinding[];
}

/** Turns log lines into rows, each once: a line of 60 kB costs nothing for as long as it stays on screen. */
export class LineLayout {
  readonly #pages: LogPages;
  readonly #cache = new Map<number, LaidLine>();
  #options: LayoutOptions = { edition: -1, columns: 80, wraps: false, shift: 0, matches: null, findings: [] };
  #seen = { lineCount: 0, byteCount: 0 };

  constructor(pages: LogPages) {
    this.#pages = pages;
  }

  /** Drops the cached lines that new options, or the growth of the log, have outdated. */
  update(options: LayoutOptions): void {
    const { lineCount, byteCount } = this.#pages.status();
    if (byteCount !== this.#seen.byteCount) {
      for (const line of this.#cache.keys()) if (line >= this.#seen.lineCount) this.#cache.delete(line);
    }
    if (Object.entries(options).some(([name, value]) => this.#options[name as keyof LayoutOptions] !== value))
      this.#cache.clear();
    this.#seen = { lineCount, byteCount };
    this.#options = options;
  }

  of(line: number): LaidLine {
    const cached = this.#cache.get(line);
    const laid = cached ?? this.#lay(line);
    this.#cache.delete(line);
    this.#cache.set(line, laid);
    if (!cached) this.#trim();
    return laid;
  }

  #lay(line: number): LaidLine {
    const { columns, wraps, shift, matches, findings } = this.#options;
    const textAt = (number: number): string => this.#pages.line(number);
    const text = textAt(line);
    const finding = findings.findLast((candidate) => isInMessage(line, candidate, textAt));
    const spans = paint(text, {
      tone: finding && "bad",
      matches: matches?.rangesIn(text) ?? [],
      shortensPaths: !wraps,
    });
    if (wraps) return wrapLine(spans, columns, finding);
    return finding ? unfoldLine(spans, columns, finding) : cutLine(spans, shift, columns);
  }

  #trim(): void {
    let rows = 0;
    for (const [age, [line, { rowStarts }]] of [...this.#cache].reverse().entries()) {
      if (rows > cachedRows && age >= leastCachedLines) this.#cache.delete(line);
      rows += rowStarts.length;
    }
  }
}
