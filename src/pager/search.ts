import type { Direction, Matches, Query, Range } from "../model/log-pages.ts";
import { cleanLine, stripEscapes } from "../text/sanitize.ts";
import type { Clock } from "../time/clock.ts";
import type { LineIndex } from "./line-index.ts";
import { LineSet } from "./line-set.ts";
import { runWithin } from "./time-limit.ts";

/** A search runs in slices of this length, so that keys are answered in between. */
const sliceMs = 15;
/** The time limit for a regular expression on one line, and also for all the highlights of one frame. */
const limitMs = 200;
const maxRanges = 1000;

/** One search through a whole log, a slice at a time. */
export class Search implements Matches {
  searchedLines = 0;
  stuckAt: number | null = null;
  readonly #query: Query;
  readonly #clock: Clock;
  readonly #onProgress: () => void;
  readonly #lines = new LineSet();
  #index: LineIndex | null = null;
  #lineCount = 0;
  #nextSlice: NodeJS.Immediate | undefined;
  #highlightingMs = 0;

  constructor(query: Query, clock: Clock, onProgress: () => void) {
    this.#query = query;
    this.#clock = clock;
    this.#onProgress = onProgress;
  }

  get count(): number {
    return this.#lines.size;
  }

  step(line: number, direction: Direction): number | null {
    return this.#lines.step(line, direction);
  }

  ordinalOf(line: number): number | null {
    return this.#lines.ordinalOf(line);
  }

  rangesIn(text: string): Range[] {
    if (this.stuckAt !== null || this.#highlightingMs >= limitMs) return [];
    if (this.#highlightingMs === 0) setImmediate(() => (this.#highlightingMs = 0));
    const { source, flags } = this.#query.pattern;
    const start = this.#clock.steady();
    let ranges: Range[] = [];
    const isDone = this.#runWithinLimit(() => {
      ranges = [];
      for (const { 0: found, index } of text.matchAll(new RegExp(source, `${flags}g`))) {
        if (found !== "" && ranges.push([index, index + found.length]) === maxRanges) break;
      }
    });
    // The limit can strike a moment early by this clock, and has used up the frame's time all the same.
    this.#highlightingMs += isDone ? this.#clock.steady() - start : limitMs;
    return ranges;
  }

  /** Extends the search to the lines that the log has gained, or starts over if the index is a different one. */
  cover(index: LineIndex): void {
    // The last line may have been half written, so it is searched again.
    const wasAtEnd = this.searchedLines === this.#lineCount;
    this.searchedLines = index === this.#index ? Math.max(0, this.searchedLines - Number(wasAtEnd)) : 0;
    this.#lines.dropFrom(this.searchedLines + 1);
    this.#index = index;
    this.#lineCount = index.lineCount;
    this.#searchSlice(index);
  }

  stop(): void {
    clearImmediate(this.#nextSlice);
  }

  get #isOver(): boolean {
    return this.stuckAt !== null || this.searchedLines >= this.#lineCount;
  }

  #searchSlice(index: LineIndex): void {
    this.stop();
    const isDone = this.#runWithinLimit(() => {
      const deadline = this.#clock.steady() + sliceMs;
      // An attempt that the time limit stopped may have recorded a match without counting its line as searched.
      this.#lines.dropFrom(this.searchedLines + 1);
      while (!this.#isOver && this.#clock.steady() < deadline) this.#searchPage(index, deadline);
    });
    if (!isDone) this.stuckAt = this.searchedLines + 1;
    if (this.#isOver) return;
    this.#nextSlice = setImmediate(() => {
      this.#searchSlice(index);
      this.#onProgress();
    });
  }

  #searchPage(index: LineIndex, deadline: number): void {
    const { pattern, isRegex } = this.#query;
    const page = index.pageOf(this.searchedLines + 1);
    const { firstLine, text } = index.read(page);
    const lastLine = Math.min(this.#lineCount, index.lastLineOf(page));
    // Most pages do not contain the literal text at all, and need not be split into lines.
    if (!isRegex && !pattern.test(stripEscapes(text))) {
      this.searchedLines = lastLine;
      return;
    }
    const lines = text.split("\n");
    while (this.searchedLines < lastLine && this.#clock.steady() < deadline) {
      const line = this.searchedLines + 1;
      if (pattern.test(cleanLine(lines[line - firstLine] ?? ""))) this.#lines.add(line);
      this.searchedLines = line;
    }
  }

  #runWithinLimit(work: () => void): boolean {
    if (this.#query.isRegex) return runWithin(limitMs, work);
    work();
    return true;
  }
}
