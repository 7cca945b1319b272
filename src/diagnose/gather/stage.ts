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
  /** The last lines before the try was known to have failed, then any lines that came after. */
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
  /** The first line that told of the failure, and the passage around it. */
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

  /**
   * A counter that rises with each change to the evidence. It is `null` until the end is marked, since until then every
   * line of the log is a change.
   */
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

  /** Whether the running command prints a file, as `cat config.log` does. */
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

  /** Makes a copy to which later lines can be added without changing the original. */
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

  /**
   * Makes a copy that resumes after the lines `first` to `last` and never blames them. The original must not have been
   * handed those lines.
   */
  skipping(first: number, last: number): StageEvidence {
    const copy = this.copy();
    copy.#script.closePassages();
    copy.#end?.passage.close();
    copy.#quotations = [...this.#quotations.slice(1 - maxQuotations), { first, last }];
    return copy;
  }

  /** Discards the evidence so far, because nothing before this line can be the cause. */
  restart(line: LogLine): void {
    this.#script = new ScriptEvidence(line.number + 1);
    this.#timeout = this.#firstTry = null;
    this.#isExcused = false;
    this.reopen();
  }

  /** Takes back the mark of the stage's end, when what looked like the end was not. */
  reopen(): void {
    this.#end = null;
    this.#isClosed = false;
  }

  /** Starts a new try after dnf has failed and is run again. The evidence of the first try is kept. */
  retry(line: LogLine): void {
    this.markEnd(line);
    const firstTry = this.#firstTry ?? this.lastTry;
    this.restart(line);
    this.#firstTry = firstTry;
  }

  /** Ignores errors in the output that follows, which is known to come from a command that succeeded. */
  excuse(): void {
    this.#isExcused = true;
  }

  /** Adds a line to the open passages. Every line that is read must come here before it goes to any other method. */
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

  /**
   * Notes a line about a timeout. Copr sends INT, then TERM and KILL, and the first of the three is kept. A new INT
   * replaces an earlier one, which the build must only have printed.
   */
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

  /**
   * Marks the first line that tells of a failure. A few lines of the stage's own output can still follow, since stdout
   * and stderr race.
   */
  markEnd(line: LogLine): void {
    if (this.#end !== null) return;
    this.#revision++;
    const before = this.lookback.before(linesBeforeEnd, this.#script.lastWork.firstLine - maxExcerptLines);
    this.#end = { lineNumber: line.number, passage: new Passage([...before, line], linesAfterEnd) };
  }

  /** Closes the stage at the last line that can bear on the failure. */
  close(line: LogLine): void {
    this.markEnd(line);
    this.#end?.passage.close();
    this.#isClosed = true;
    this.#revision++;
  }
}
