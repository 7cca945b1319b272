import type { Progress } from "../model/builder-log.ts";
import { type LogLine, toLogLine } from "../text/log-line.ts";
import type { Lookback } from "../text/lookback.ts";
import type { Needles } from "../text/needles.ts";
import { PlainLines } from "../text/plain-lines.ts";
import { mayHavePrefix, skipPrefixes } from "../text/prefixes.ts";
import { stripEscapes } from "../text/sanitize.ts";
import { wrapperOf } from "../text/wrapper.ts";
import { mayShowProgress, opensWithCounter, progressIn } from "./builder/progress.ts";
import { openingLine } from "./glued-lines.ts";

/** Returns the latest progress shown since the previous call. Lines with a counter are parsed only on this call. */
export type TakeProgress = () => Progress | null;

/** What a `Scanner` hands its lines to. */
export interface LineReader<Tag> {
  readonly needles: Needles<Tag>;
  /** Whether the reader has met a line that only a build log would hold. */
  readonly hasLog: boolean;
  /** When false, the reader gets only shell traces and the lines that hold a needle. */
  readonly wantsEveryLine: boolean;
  /** `decoded` is the line before it was cleaned and shortened. */
  read(line: LogLine, tags: readonly Tag[], decoded: string, takeProgress: TakeProgress): void;
  /** Called after the lines of each block. */
  readProgress(takeProgress: TakeProgress): void;
}

interface Span {
  readonly start: number;
  readonly end: number;
}

const noTags: readonly never[] = [];
const byteOrderMark = /^\xef\xbb\xbf/;
const plus = 0x2b;
const space = 0x20;

/** The hot path: counts every line of a log, and decodes only the few that can matter. */
export class Scanner<Tag> {
  readonly #reader: LineReader<Tag>;
  readonly #lookback: Lookback;
  #lineCount = 0;
  /** Matches the prefix that a wrapper script puts before each line, if one was learned from the log's opening line. */
  #wrapper: RegExp | null = null;

  constructor(reader: LineReader<Tag>, lookback: Lookback) {
    this.#reader = reader;
    this.#lookback = lookback;
  }

  /** Scans a block of whole lines, which must end in a newline. */
  scan(block: Buffer): void {
    const raw = block.toString("latin1");
    let text = stripEscapes(raw);
    let bytes = text.length === raw.length ? block : null;
    // The lines above an opening line may show a log by themselves, and then that line is only quoted.
    for (let opening = this.#openingIn(text); opening !== null; opening = this.#openingIn(text)) {
      const [start, end] = [text.lastIndexOf("\n", opening) + 1, text.indexOf("\n", opening) + 1];
      this.#scanText(text.slice(0, start), null);
      const line = text.slice(start, end).replace(byteOrderMark, "");
      if (!this.#reader.hasLog) this.#wrapper = wrapperOf(line, line.length - (end - opening)) ?? this.#wrapper;
      this.#scanText(line, null);
      [text, bytes] = [text.slice(end), null];
    }
    this.#scanText(text, bytes);
  }

  /**
   * Gives a line that lacks its newline to a copy of the reader, and returns that copy. Returns `null` if the line
   * cannot matter.
   */
  peek<Copy extends LineReader<Tag>>(partialLine: Buffer, copyReader: () => Copy): Copy | null {
    if (partialLine.length === 0) return null;
    const bytes = Buffer.from(this.#unwrap(stripEscapes(partialLine.toString("latin1"))), "latin1");
    const decoded = bytes.toString();
    const line = toLogLine(this.#lineCount + 1, decoded);
    const tags = this.#reader.needles.findIn(bytes).map(({ tag }) => tag);
    if (tags.length === 0 && !line.text.startsWith("+ ") && !this.#reader.wantsEveryLine) return null;
    const copy = copyReader();
    copy.read(line, tags, decoded, () => null);
    return copy;
  }

  #openingIn(text: string): number | null {
    return this.#reader.hasLog ? null : (openingLine.exec(text)?.index ?? null);
  }

  #unwrap(text: string): string {
    return this.#wrapper ? text.replace(this.#wrapper, "") : text;
  }

  /** `wrapped` has one character for each byte. `bytes` holds the same text, if the caller has it as a buffer. */
  #scanText(wrapped: string, bytes: Buffer | null): void {
    if (wrapped === "") return;
    const text = this.#unwrap(wrapped);
    this.#lookback.startBlock(text);
    this.#readLines(bytes?.length === text.length ? bytes : Buffer.from(text, "latin1"), text);
    this.#lookback.endBlock(this.#lineCount + 1);
  }

  #readLines(bytes: Buffer, text: string): void {
    const reader = this.#reader;
    const hits = reader.needles.findIn(bytes);
    const allTags = hits.map(({ tag }) => tag);
    const plainLines = new PlainLines(bytes);
    const counters: Span[] = [];
    const takeProgress = (): Progress | null => (counters.length > 0 ? lastProgress(bytes, counters.splice(0)) : null);
    let nextHit = 0;
    let wantsEveryLine = reader.wantsEveryLine;
    for (let start = 0, end = 0; start < text.length; start = end + 1) {
      end = text.indexOf("\n", start);
      const number = ++this.#lineCount;
      // Most lines of a large build open with a counter, which no prefix does.
      const isCounted = opensWithCounter(bytes, start);
      const content = !isCounted && mayHavePrefix(bytes, start) ? skipPrefixes(text, start) : start;
      const firstHit = nextHit;
      while (nextHit < hits.length && (hits[nextHit]?.offset ?? end) < end) nextHit++;
      const isTrace = bytes[content] === plus && bytes[content + 1] === space;

      if (nextHit > firstHit || isTrace || wantsEveryLine) {
        const tags = nextHit === firstHit ? noTags : allTags.slice(firstHit, nextHit);
        const plain = isTrace ? plainLines.at(number, start, content, end) : null;
        const decoded = plain?.shown ?? bytes.toString("utf8", start, end);
        this.#lookback.moveTo(start, number);
        reader.read(plain ?? toLogLine(number, decoded), tags, decoded, takeProgress);
        wantsEveryLine = reader.wantsEveryLine;
      }
      if (isCounted || mayShowProgress(bytes, content, end)) counters.push({ start, end });
    }
    reader.readProgress(takeProgress);
  }
}

function lastProgress(bytes: Buffer, counters: Span[]): Progress | null {
  for (const { start, end } of counters.reverse()) {
    const progress = progressIn(toLogLine(0, bytes.toString("utf8", start, end)).text);
    if (progress !== null) return progress;
  }
  return null;
}
