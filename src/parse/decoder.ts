import { type Diagnose, stageOnly } from "../diagnose/stage-only.ts";
import type { Buildroot } from "../model/builder-log.ts";
import type { Cause } from "../model/cause.ts";
import type { Digest } from "../model/digest.ts";
import type { LogKind } from "../model/vocabulary.ts";
import { Utf8Recoder } from "../text/encoding.ts";
import { LineBlocks } from "../text/line-blocks.ts";
import { isBlank, toLogLine } from "../text/log-line.ts";
import { Lookback } from "../text/lookback.ts";
import type { RowIndexes } from "./builder/rows.ts";
import { LogParser } from "./log-parser.ts";
import { Scanner } from "./scanner.ts";
import { digestOf, type RunRecord, tasksOf } from "./tasks.ts";

/** A file with no line of either log in this much is refused, rather than read to its end. */
const maxUnrecognizedBytes = 16 * 1024 * 1024;

const magicBytes = 6;
const otherFormats: readonly (readonly [magic: string, name: string])[] = [
  ["fd377a585a00", "xz"],
  ["28b52ffd", "zstd"],
  ["425a6839", "bzip2"],
  ["504b0304", "zip"],
  ["edabeedb", "RPM"],
];

/** `Child return code was: 1` may become 11, which is no failure. */
const growingVerdict = /Child return ?code was: -?[1-9]\d*$/;

/** One pass over one input, which holds logs of either kind. Any split of the same bytes gives the same answers. */
export class LogDecoder {
  byteCount = 0;
  hasWholeLine = false;
  #magic = "";
  readonly #recoder = new Utf8Recoder();
  readonly #lookback = new Lookback();
  readonly #parser: LogParser;
  readonly #scanner: Scanner<RowIndexes>;
  readonly #blocks: LineBlocks;
  /** A copy of the parser that has read the line whose newline has not come. It lasts until the next bytes. */
  #ahead: LogParser | undefined;

  /**
   * Without `diagnose`, a failure gets only its stage. The middle of a log may hold nothing to tell its kind by, so a
   * log that is joined at its tail needs `joinedAs`.
   */
  constructor(diagnose: Diagnose = stageOnly, joinedAs?: LogKind) {
    this.#parser = new LogParser(this.#lookback, diagnose, joinedAs ?? null);
    this.#scanner = new Scanner(this.#parser, this.#lookback);
    this.#blocks = new LineBlocks((block) => this.#scanner.scan(block), joinedAs !== undefined);
  }

  /** Of the first log that was recognized. */
  get kind(): LogKind | null {
    if (this.#parser.kind !== null) return this.#parser.kind;
    // All that rpmbuild prints can be one line, and that may have lost its newline.
    const ahead = this.#parserAt(true);
    return countVerdicts(ahead, 0) > 0 ? ahead.kind : null;
  }

  /** The name of the archive format that it is in, if that is why it cannot be read. */
  get otherFormat(): string | undefined {
    return otherFormats.find(([magic]) => this.#magic.startsWith(magic))?.[1];
  }

  get isHopeless(): boolean {
    return this.kind === null && (this.otherFormat !== undefined || this.byteCount > maxUnrecognizedBytes);
  }

  get recodes(): boolean {
    return this.#recoder.recodes;
  }

  /** Returns the bytes as UTF-8. The caller may reuse its buffer afterwards. */
  push(bytes: Buffer): Buffer {
    if (this.byteCount < magicBytes) this.#magic += bytes.toString("hex", 0, magicBytes);
    this.byteCount += bytes.length;
    const text = this.#recoder.push(bytes);
    this.hasWholeLine ||= text.includes(0x0a);
    this.#ahead = undefined;
    this.#blocks.push(text);
    return text;
  }

  /**
   * One for each task in the input, in order; the last is the one still being read. Asking changes nothing.
   * `isOver`: no more bytes are expected, though they may still come.
   */
  digests(isOver: boolean): readonly Digest[] {
    return this.kind === null ? [] : this.#tasks(this.#parserAt(isOver), isOver).map(digestOf);
  }

  /** The last task's best account of a failure that is known from elsewhere, even if its log stops short of a verdict. */
  explain(buildroot?: Buildroot): Cause | null {
    return this.#lastTask.find((record) => record.kind === "builder")?.explain(buildroot) ?? null;
  }

  /** Up to `count` of the latest lines worth showing, oldest first, safe to print. */
  tail(count: number): string[] {
    const last = this.#lastTask.at(-1);
    if (last === undefined) return [];
    const shown = last.kind === "backend" ? last.tail : this.#lastLines(count);
    return shown.slice(Math.max(0, shown.length - count));
  }

  #lastLines(count: number): string[] {
    const lines = [...this.#lookback.before(count), toLogLine(0, this.#blocks.partialLine.toString())];
    return lines.filter((line) => !isBlank(line)).map((line) => line.shown);
  }

  get #lastTask(): readonly RunRecord[] {
    return this.kind === null ? [] : (this.#tasks(this.#parserAt(false), false).at(-1) ?? []);
  }

  #tasks(parser: LogParser, isOver: boolean): RunRecord[][] {
    return tasksOf(parser.runs.records(isOver ? (this.#lookback.before(1)[0]?.number ?? 0) : null));
  }

  /** A last line without its newline may be half written. Until the input is over, it counts only if it is a verdict. */
  #parserAt(isOver: boolean): LogParser {
    const parser = this.#parser;
    this.#ahead ??= this.#scanner.peek(this.#blocks.partialLine, () => parser.copy()) ?? parser;
    if (isOver || this.#ahead === parser) return this.#ahead;
    if (growingVerdict.test(this.#lastLines(0).at(-1) ?? "")) return parser;
    return countVerdicts(this.#ahead, null) > countVerdicts(parser, null) ? this.#ahead : parser;
  }
}

function countVerdicts({ runs }: LogParser, lastLine: number | null): number {
  return runs.records(lastLine).filter(({ log }) => log.verdict !== null).length;
}
