import type { Progress } from "../../model/builder-log.ts";
import { type LogLine, mayHavePrefix, skipPrefixes, toLogLine } from "../../text/log-line.ts";
import type { Lookback } from "../../text/lookback.ts";
import type { Needles } from "../../text/needles.ts";
import { stripEscapes } from "../../text/sanitize.ts";
import { mayShowProgress, progressIn } from "./progress.ts";

export interface LineReader<Tag> {
  readonly needles: Needles<Tag>;
  /** Otherwise it gets only shell traces and the lines that hold a needle. */
  readonly wantsEveryLine: boolean;
  read(line: LogLine, tags: readonly Tag[]): void;
  /** Called after the other lines of a block, with the last progress that the block shows. */
  readProgress(progress: Progress, lineNumber: number): void;
}

interface Span {
  readonly number: number;
  readonly start: number;
  readonly end: number;
}

const noTags: readonly never[] = [];
const plus = 0x2b;
const space = 0x20;

/** The hot path: counts every line of a log, and decodes only the few that can matter. */
export class Scanner<Tag> {
  readonly #reader: LineReader<Tag>;
  readonly #lookback: Lookback;
  #lineCount = 0;

  constructor(reader: LineReader<Tag>, lookback: Lookback) {
    this.#reader = reader;
    this.#lookback = lookback;
  }

  /** Takes whole lines. */
  scan(block: Buffer): void {
    const raw = block.toString("latin1");
    const text = stripEscapes(raw);
    const bytes = text.length === raw.length ? block : Buffer.from(text, "latin1");
    this.#lookback.startBlock(text);
    const counters = this.#readLines(bytes, text);
    this.#lookback.endBlock(this.#lineCount + 1);
    this.#readLastProgress(bytes, counters);
  }

  /** Returns the lines that may show progress. */
  #readLines(bytes: Buffer, text: string): Span[] {
    const reader = this.#reader;
    const hits = reader.needles.findIn(bytes);
    const counters: Span[] = [];
    let nextHit = 0;
    let wantsEveryLine = reader.wantsEveryLine;
    for (let start = 0, end = 0; start < text.length; start = end + 1) {
      end = text.indexOf("\n", start);
      const number = ++this.#lineCount;
      const content = mayHavePrefix(bytes, start) ? skipPrefixes(text, start) : start;
      if (mayShowProgress(bytes, content, end)) counters.push({ number, start, end });

      const firstHit = nextHit;
      while (nextHit < hits.length && (hits[nextHit]?.offset ?? end) < end) nextHit++;
      const isTrace = bytes[content] === plus && bytes[content + 1] === space;
      if (nextHit === firstHit && !isTrace && !wantsEveryLine) continue;

      const tags = nextHit === firstHit ? noTags : hits.slice(firstHit, nextHit).map(({ tag }) => tag);
      this.#lookback.moveTo(start, number);
      reader.read(toLogLine(number, bytes.toString("utf8", start, end)), tags);
      wantsEveryLine = reader.wantsEveryLine;
    }
    return counters;
  }

  #readLastProgress(bytes: Buffer, counters: Span[]): void {
    for (const { number, start, end } of counters.reverse()) {
      const progress = progressIn(toLogLine(number, bytes.toString("utf8", start, end)).text);
      if (progress === null) continue;
      this.#reader.readProgress(progress, number);
      return;
    }
  }
}
