import type { BuilderLog } from "../../model/builder-log.ts";
import type { Cause } from "../../model/cause.ts";
import { LineBlocks } from "../../text/line-blocks.ts";
import { isBlank, toLogLine } from "../../text/log-line.ts";
import { Lookback } from "../../text/lookback.ts";
import type { LogParser } from "../log-parser.ts";
import { Attempt } from "./attempt.ts";
import { Interpreter } from "./interpreter.ts";
import { Scanner } from "./scanner.ts";

/** Last lines that are whole even without their newline. `Child return code was: 1` is not: it may become 11. */
const wholeVerdict =
  /^(?:S?RPMResults finished|Copr build error: \S.*|Child return code was: 0|RPM build errors:|(?:error:)? *Bad exit status from \S+ \(%\w+\))$/;

/** Reads a `builder-live.log`, mock's `build.log` or `root.log`, or the output of rpmbuild. */
export class BuilderParser implements LogParser<BuilderLog> {
  readonly #lookback = new Lookback();
  readonly #attempt = new Attempt(this.#lookback);
  readonly #interpreter: Interpreter;
  readonly #blocks: LineBlocks;

  /** `midLine`: a live log is joined at its tail, so its first line is partial and its stage unknown. */
  constructor({ midLine = false }: { readonly midLine?: boolean } = {}) {
    this.#interpreter = new Interpreter(this.#attempt, midLine);
    const scanner = new Scanner(this.#interpreter, this.#lookback);
    this.#blocks = new LineBlocks((block) => scanner.scan(block), midLine);
  }

  get state(): BuilderLog {
    return this.#attempt.log;
  }

  get recognizedAt(): number | null {
    return this.#interpreter.recognizedAt;
  }

  push(bytes: Buffer): void {
    this.#blocks.push(bytes);
  }

  pause(): void {
    if (wholeVerdict.test(toLogLine(0, this.#blocks.partialLine).text)) this.#blocks.flush();
    this.#settle(false);
  }

  end(): void {
    this.#blocks.flush();
    this.#settle(true);
  }

  tail(count: number): string[] {
    const lines = [...this.#lookback.before(count), toLogLine(0, this.#blocks.partialLine)];
    const shown = lines.filter((line) => !isBlank(line)).map((line) => line.shown);
    return shown.slice(Math.max(0, shown.length - count));
  }

  /** The best account of a failure that is known from elsewhere, even if this log stops short of a verdict. */
  explain(): Cause {
    return this.state.cause ?? this.#attempt.explain();
  }

  #settle(isFinal: boolean): void {
    if (this.#attempt.hasOmen) this.#attempt.settle(this.#lookback.before(1)[0]?.number ?? 0, isFinal);
  }
}
