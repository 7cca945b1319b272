import { type Cause, maxExcerptLines } from "../../model/cause.ts";
import type { Lookback } from "../builder/history.ts";
import type { Line } from "../builder/line.ts";
import { type Circumstances, describe, describeSilence, describeTimeout } from "./describe.ts";
import type { Echo } from "./echoes.ts";
import { type Finding, Passage, passageAround } from "./finding.ts";
import { findLead, type Scene } from "./leads.ts";
import { Script } from "./script.ts";
import type { StreamedSignature } from "./signature.ts";
import { summarize } from "./summary.ts";
import { weigh } from "./weigh.ts";

const linesBeforeEnd = 120;
const linesAfterEnd = 120;
const linesOfComplaint = 4;

/** Gathers, while a stage runs, the little that is needed to say why it failed, should it fail. */
export class Investigation {
  readonly #lookback: Lookback;
  #script = new Script(1);
  /** Around the first line that told of the failure. */
  #end: { readonly lineNumber: number; readonly passage: Passage } | null = null;
  #timeout: Finding | null = null;
  #firstTry: { readonly script: Script; readonly endings: readonly Scene[] } | null = null;
  #isClosed = false;
  #isExcused = false;
  #conclusion: { readonly key: string; readonly cause: Cause } | null = null;

  constructor(lookback: Lookback) {
    this.#lookback = lookback;
  }

  get wantsEveryLine(): boolean {
    return this.#script.wantsEveryLine || (this.#end?.passage.isOpen ?? false);
  }

  /** The stage's own output is over. */
  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** Nothing before this line can be the cause. */
  restart(lineNumber: number): void {
    this.#script = new Script(lineNumber + 1);
    this.#end = this.#timeout = this.#firstTry = this.#conclusion = null;
    this.#isClosed = this.#isExcused = false;
  }

  /** The last try decides, but where it fails like the first, the first is where a reader would start. */
  retry(line: Line): void {
    this.markEnd(line);
    const firstTry = this.#firstTry ?? { script: this.#script, endings: this.#endings() };
    this.restart(line.number);
    this.#firstTry = firstTry;
  }

  /** The output that follows is known to be of a command that succeeded. */
  excuse(): void {
    this.#isExcused = true;
  }

  /** Takes every line that is read, before any other method does. */
  follow(line: Line): void {
    if (this.#script.follow(line) || this.#end?.passage.isOpen) this.#conclusion = null;
    this.#end?.passage.add(line);
  }

  trace(line: Line): void {
    if (this.#isClosed) return;
    this.#end = this.#conclusion = null;
    this.#script.trace(line, this.#lookback);
  }

  note(signature: StreamedSignature, line: Line): void {
    if (this.#isClosed || this.#isExcused) return;
    this.#conclusion = null;
    this.#script.current.note(signature, line, this.#lookback);
  }

  noteEcho(echo: Echo, line: Line): void {
    if (this.#isClosed || this.#isExcused) return;
    this.#conclusion = null;
    this.#script.current.noteEcho(echo, line, this.#lookback);
  }

  timeOut(line: Line): void {
    this.#conclusion = null;
    this.#timeout ??= { signature: null, line, context: passageAround(line, null, this.#lookback).lines };
  }

  /** This line tells of a failure. A few of the stage's own can still follow, since stdout and stderr race. */
  markEnd(line: Line): void {
    if (this.#end !== null) return;
    this.#conclusion = null;
    const before = this.#lookback.before(linesBeforeEnd, this.#script.lastWorkLine - maxExcerptLines);
    const passage = new Passage([...before, line], linesAfterEnd);
    this.#end = { lineNumber: line.number, passage };
  }

  /** This is the last line that can bear on the failure. */
  close(line: Line): void {
    this.markEnd(line);
    this.#end?.passage.close();
    this.#isClosed = true;
    this.#conclusion = null;
  }

  /** Whether dnf, or another tool that mock runs, has just complained. */
  followsError(line: Line): boolean {
    const lines = this.#lookback.before(linesOfComplaint, line.number - linesOfComplaint * 2);
    return !this.#script.current.isEmpty || findLead({ lines, context: lines }, null)?.signature?.rank === "clue";
  }

  conclude(circumstances: Circumstances): Cause {
    const key = JSON.stringify(circumstances);
    if (this.#conclusion?.key === key) return this.#conclusion.cause;
    const cause = this.#findCause(circumstances);
    if (this.#end !== null) this.#conclusion = { key, cause };
    return cause;
  }

  #findCause(circumstances: Circumstances): Cause {
    const { stage, hasEnding } = circumstances;
    if (this.#timeout !== null) return describeTimeout(this.#timeout, circumstances);
    const finding = hasEnding ? this.#script.blame(this.#endings(), stage) : weigh(this.#script.current, [], stage);
    if (finding === null) return describeSilence(this.#endings()[0]?.lines ?? [], circumstances);
    const first = this.#firstTry?.script.blame(this.#firstTry.endings, stage) ?? null;
    return describe(first !== null && summarize(first) === summarize(finding) ? first : finding, circumstances);
  }

  #endings(): Scene[] {
    const context = this.#end?.passage.lines ?? this.#lookback.before(linesBeforeEnd);
    const endLine = this.#end?.lineNumber ?? Infinity;
    // Until mock or the driver closes the stage, what follows may be the prose around a pasted log.
    const isLog = ({ text }: Line): boolean => this.#isClosed || /^(?:\s|error: |ERROR: )/.test(text);
    return [
      { lines: context.filter(({ number }) => number < endLine), context },
      { lines: context.filter((line) => line.number >= endLine && isLog(line)), context },
    ];
  }
}
