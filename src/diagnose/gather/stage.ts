import { maxExcerptLines } from "../../model/cause.ts";
import type { LogLine } from "../../text/log-line.ts";
import type { Lookback } from "../../text/lookback.ts";
import type { Sighting } from "../sighting.ts";
import type { Echo } from "../signatures/echoes.ts";
import type { StreamedSignature } from "../signatures/signature.ts";
import { type LastOutput, Passage, passageAround } from "./passage.ts";
import { ScriptEvidence } from "./script.ts";

const linesBeforeEnd = 120;
const linesAfterEnd = 120;
const maxQuotations = 8;

/** What one try at a stage has printed. Only dnf is tried more than once. */
export interface StageAttempt {
  readonly script: ScriptEvidence;
  /** The last lines before it was known to have failed, then any that came after. */
  readonly outputs: readonly LastOutput[];
  readonly timeout: Sighting | null;
}

/** Lines that are another build's log, from `first` to `last`. */
interface Quotation {
  readonly first: number;
  readonly last: number;
}

/** Gathers, while a stage runs, the little that is needed to say why it failed, should it fail. */
export class StageEvidence {
  readonly lookback: Lookback;
  #script = new ScriptEvidence(1);
  /** Around the first line that told of the failure. */
  #end: { readonly lineNumber: number; readonly passage: Passage } | null = null;
  #timeout: Sighting | null = null;
  #hasJustTimedOut = false;
  #firstTry: StageAttempt | null = null;
  #quotations: readonly Quotation[] = [];
  #isClosed = false;
  #isExcused = false;
  #revision = 0;

  constructor(lookback: Lookback) {
    this.lookback = lookback;
  }

  get wantsEveryLine(): boolean {
    return this.#script.wantsEveryLine || (this.#end?.passage.isOpen ?? false);
  }

  /** The stage's own output is over. */
  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** Rises with each change. `null` until the end is marked, since until then every line of the log is one. */
  get revision(): number | null {
    return this.#end && this.#revision;
  }

  get timeoutLine(): number | null {
    return this.#timeout?.line.number ?? null;
  }

  /** No command has started since the last line about a timeout. */
  get hasJustTimedOut(): boolean {
    return this.#timeout !== null && this.#hasJustTimedOut;
  }

  /** The running command prints a file. */
  get isDumping(): boolean {
    return this.#script.current.role === "dump";
  }

  get firstTry(): StageAttempt | null {
    return this.#firstTry;
  }

  get lastTry(): StageAttempt {
    const surroundings = this.#end?.passage.lines ?? this.lookback.before(linesBeforeEnd);
    const own = surroundings.filter(
      ({ number }) => !this.#quotations.some(({ first, last }) => first <= number && number <= last),
    );
    const endLine = this.#end?.lineNumber ?? Infinity;
    // Until mock or the driver closes the stage, what follows may be the prose around a pasted log.
    const isLog = ({ text }: LogLine): boolean => this.#isClosed || /^(?:\s|error: |ERROR: )/.test(text);
    const outputs = [
      { lines: own.filter(({ number }) => number < endLine), surroundings },
      { lines: own.filter((line) => line.number >= endLine && isLog(line)), surroundings },
    ];
    return { script: this.#script, outputs, timeout: this.#timeout };
  }

  /** One that later lines can be added to without changing this. */
  copy(): StageEvidence {
    const copy = new StageEvidence(this.lookback);
    copy.#script = this.#script.copy();
    copy.#end = this.#end && { ...this.#end, passage: this.#end.passage.copy() };
    copy.#timeout = this.#timeout;
    copy.#hasJustTimedOut = this.#hasJustTimedOut;
    copy.#firstTry = this.#firstTry;
    copy.#quotations = this.#quotations;
    copy.#isClosed = this.#isClosed;
    copy.#isExcused = this.#isExcused;
    return copy;
  }

  /** A copy that goes on after these lines, which this one has not been handed, and never blames them. */
  skipping(first: number, last: number): StageEvidence {
    const copy = this.copy();
    copy.#script.closePassages();
    copy.#end?.passage.close();
    copy.#quotations = [...this.#quotations.slice(1 - maxQuotations), { first, last }];
    return copy;
  }

  /** Nothing before this line can be the cause. */
  restart(line: LogLine): void {
    this.#script = new ScriptEvidence(line.number + 1);
    this.#timeout = this.#firstTry = null;
    this.#isExcused = false;
    this.reopen();
  }

  /** What looked like the end of the stage was not. */
  reopen(): void {
    this.#end = null;
    this.#isClosed = false;
  }

  /** dnf has failed, and is run again. */
  retry(line: LogLine): void {
    this.markEnd(line);
    const firstTry = this.#firstTry ?? this.lastTry;
    this.restart(line);
    this.#firstTry = firstTry;
  }

  /** The output that follows is known to be of a command that succeeded. */
  excuse(): void {
    this.#isExcused = true;
  }

  /** Takes every line that is read, before any other method does. */
  follow(line: LogLine): void {
    if (this.#script.follow(line) || this.#end?.passage.isOpen) this.#revision++;
    this.#end?.passage.add(line);
  }

  trace(line: LogLine): void {
    if (this.#isClosed) return;
    this.#end = null;
    this.#hasJustTimedOut = false;
    this.#script.trace(line, this.lookback);
  }

  note(signature: StreamedSignature, line: LogLine): void {
    if (this.#isClosed || this.#isExcused) return;
    this.#revision++;
    this.#script.current.note(signature, line, this.lookback);
  }

  noteEcho(echo: Echo, line: LogLine): void {
    if (this.#isClosed || this.#isExcused) return;
    this.#revision++;
    this.#script.current.noteEcho(echo, line, this.lookback);
  }

  /** Copr sends INT, then TERM and KILL. The first of the three is kept, so an INT before it was only printed. */
  timeOut(line: LogLine): void {
    this.#hasJustTimedOut = true;
    if (this.#timeout !== null && (this.#isClosed || !line.text.endsWith("INT"))) return;
    this.#revision++;
    this.#timeout = { signature: null, line, surroundings: passageAround(line, null, this.lookback).lines };
  }

  forgetTimeout(): void {
    this.#revision++;
    this.#timeout = null;
  }

  /** This line tells of a failure. A few of the stage's own can still follow, since stdout and stderr race. */
  markEnd(line: LogLine): void {
    if (this.#end !== null) return;
    this.#revision++;
    const before = this.lookback.before(linesBeforeEnd, this.#script.lastWork.firstLine - maxExcerptLines);
    this.#end = { lineNumber: line.number, passage: new Passage([...before, line], linesAfterEnd) };
  }

  /** This is the last line that can bear on the failure. */
  close(line: LogLine): void {
    this.markEnd(line);
    this.#end?.passage.close();
    this.#isClosed = true;
    this.#revision++;
  }
}
