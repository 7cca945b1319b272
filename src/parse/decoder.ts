import type { Diagnose } from "../diagnose/stage-only.ts";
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

export { type Diagnose, stageOnly } from "../diagnose/stage-only.ts";

/** An input that shows no sign of a backend or builder log in this many bytes is refused, not read to its end. */
const maxUnrecognizedBytes = 16 * 1024 * 1024;

const magicBytes = 6;
const otherFormats: readonly (readonly [magic: string, name: string])[] = [
  ["fd377a585a00", "xz"],
  ["28b52ffd", "zstd"],
  ["425a68", "bzip2"],
  ["504b0304", "zip"],
  ["edabeedb", "RPM"],
];

/** Matches an exit code that may be half written: `Child return code was: 1` may become 11, which is no failure. */
const partialExitCode = /Child return ?code was: -?[1-9]\d*$/;

/**
 * Reads one input, which can hold backend and builder logs, in a single pass. Any split of the same bytes gives the
 * same answers.
 */
export class LogDecoder {
  byteCount = 0;
  hasWholeLine = false;
  #magic = "";
  readonly #recoder = new Utf8Recoder();
  readonly #lookback = new Lookback();
  readonly #parser: LogParser;
  readonly #scanner: Scanner<RowIndexes>;
  readonly #blocks: LineBlocks;
  /** A copy of the parser that has also read the unfinished last line. It is dropped when more bytes come. */
  #peekedParser: LogParser | undefined;

  /**
   * A caller that shows no cause passes `stageOnly` for `diagnose`. The middle of a log may hold nothing to tell its
   * kind by, so a log that is joined at its tail needs `joinedAs`.
   */
  constructor(diagnose: Diagnose, joinedAs?: LogKind) {
    this.#parser = new LogParser(this.#lookback, diagnose, joinedAs ?? null);
    this.#scanner = new Scanner(this.#parser, this.#lookback);
    this.#blocks = new LineBlocks((block) => this.#scanner.scan(block), joinedAs !== undefined);
  }

  /** The kind of the first log that was recognized in the input. */
  get kind(): LogKind | null {
    if (this.#parser.kind !== null) return this.#parser.kind;
    // rpmbuild's whole output can be one line, and that line may have lost its newline.
    const peekedParser = this.#currentParser(true);
    return countVerdicts(peekedParser, 0) > 0 ? peekedParser.kind : null;
  }

  /** The name of the input's archive format, if its first bytes show one that cannot be read. */
  get otherFormat(): string | undefined {
    return otherFormats.find(([magic]) => this.#magic.startsWith(magic))?.[1];
  }

  /** Whether to stop reading, because no log was recognized and the input is an archive or already too long. */
  get isHopeless(): boolean {
    return this.kind === null && (this.otherFormat !== undefined || this.byteCount > maxUnrecognizedBytes);
  }

  /** Whether the input is UTF-16, so that `push` returns other bytes than it is given. */
  get recodes(): boolean {
    return this.#recoder.recodes;
  }

  /** Reads the next bytes, and returns them as UTF-8. The caller may reuse its buffer afterwards. */
  push(bytes: Buffer): Buffer {
    if (this.byteCount < magicBytes) this.#magic += bytes.toString("hex", 0, magicBytes);
    this.byteCount += bytes.length;
    const text = this.#recoder.push(bytes);
    this.hasWholeLine ||= text.includes(0x0a);
    this.#peekedParser = undefined;
    this.#blocks.push(text);
    return text;
  }

  /**
   * Returns a digest for each task in the input, in order, and changes nothing. The last task is the one being read.
   * `isOver` says that no more bytes are expected, though they may still come.
   */
  digests(isOver: boolean): readonly Digest[] {
    return this.kind === null ? [] : this.#tasks(this.#currentParser(isOver), isOver).map(digestOf);
  }

  /**
   * Finds the likeliest cause in the last task, for a failure known from elsewhere. The log need not have a verdict.
   */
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
    return this.kind === null ? [] : (this.#tasks(this.#currentParser(false), false).at(-1) ?? []);
  }

  #tasks(parser: LogParser, isOver: boolean): RunRecord[][] {
    return tasksOf(parser.runs.records(isOver ? (this.#lookback.before(1)[0]?.number ?? 0) : null));
  }

  /**
   * Returns the parser to answer from. A last line without its newline may be half written, so until the input is over
   * that line counts only if it gives a verdict.
   */
  #currentParser(isOver: boolean): LogParser {
    const parser = this.#parser;
    this.#peekedParser ??= this.#scanner.peek(this.#blocks.partialLine, () => parser.copy()) ?? parser;
    if (isOver || this.#peekedParser === parser) return this.#peekedParser;
    if (partialExitCode.test(this.#lastLines(0).at(-1) ?? "")) return parser;
    return countVerdicts(this.#peekedParser, null) > countVerdicts(parser, null) ? this.#peekedParser : parser;
  }
}

function countVerdicts({ runs }: LogParser, lastLine: number | null): number {
  return runs.records(lastLine).filter(({ log }) => log.verdict !== null).length;
}
