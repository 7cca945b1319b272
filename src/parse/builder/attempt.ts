import { diagnose } from "../../diagnose/diagnose.ts";
import { StageEvidence } from "../../diagnose/gather/stage.ts";
import { type BuilderEvent, type BuilderLog, emptyBuilderLog, reduceBuilderLog } from "../../model/builder-log.ts";
import type { Cause } from "../../model/cause.ts";
import type { Stage } from "../../model/vocabulary.ts";
import type { Lookback } from "../../text/lookback.ts";

/** Where a package's own code runs, and can print anything. */
const scriptStages: ReadonlySet<Stage | null> = new Set<Stage>(["%conf", "%build", "%install", "%check"]);

/** What one program's lines tell about how to read another's. Forgotten at each new attempt. */
export interface Context {
  /** Who runs rpmbuild: mock as it talks on a console, mock as it writes its own log files, or nobody known. */
  wrapper: "console" | "file" | null;
  /** Mock's and rpmbuild's lines are quoted from a finished command, or belong to a source task. They open no stage. */
  isQuoting: boolean;
  /** rpmbuild is known to be over, so what follows is not the package's own output. */
  hasRpmbuildEnded: boolean;
  hasWrittenPackage: boolean;
  /** The driver has had its last word. */
  isOver: boolean;
}

const freshContext = (): Context => ({
  wrapper: null,
  isQuoting: false,
  hasRpmbuildEnded: false,
  hasWrittenPackage: false,
  isOver: false,
});

/**
 * How far to trust a line that tells of a failure before the log's verdict does.
 * - `sure`: no more lines could undo it
 * - `if-last`: a test could have printed it, so it counts only while nothing follows
 * - `likely`: it counts only if the log ends soon after
 */
export type Certainty = "sure" | "if-last" | "likely";

/** What can follow a pasted ending: mock's traceback, a code fence, some prose. */
const maxTrailingLines = 40;

/** The latest attempt in a log: its state, and the evidence of its open stage. */
export class Attempt {
  context = freshContext();
  readonly evidence: StageEvidence;
  /** `null` where the log does not say. */
  hasNetwork: boolean | null = null;
  #log = emptyBuilderLog;
  #hasFailed = false;
  #omen: { readonly certainty: Certainty; readonly lineNumber: number } | null = null;
  #progressSince = 0;

  constructor(lookback: Lookback) {
    this.evidence = new StageEvidence(lookback);
  }

  /** The cause is worked out only when it is asked for, since lines after the verdict can still add to it. */
  get log(): BuilderLog {
    if (this.#hasFailed) this.apply({ kind: "failed", cause: this.explain() });
    return this.#log;
  }

  get stage(): Stage | null {
    return this.#log.stage;
  }

  get hasVerdict(): boolean {
    return this.#hasFailed || this.#log.verdict !== null;
  }

  get hasOmen(): boolean {
    return this.#omen !== null;
  }

  /** Whether a line that looks like mock's or the driver's is more likely the package's own. */
  get isInScript(): boolean {
    return scriptStages.has(this.stage) && !this.context.hasRpmbuildEnded;
  }

  apply(event: BuilderEvent): void {
    this.#log = reduceBuilderLog(this.#log, event);
  }

  restart(lineNumber: number): void {
    this.context = freshContext();
    this.#hasFailed = false;
    this.#omen = null;
    this.#progressSince = lineNumber;
    this.evidence.restart({ number: lineNumber, shown: "", text: "" });
    this.apply({ kind: "attempt-started" });
  }

  /** Whatever came before has gone well. */
  enter(stage: Stage, lineNumber: number): void {
    this.resume(lineNumber);
    this.evidence.restart({ number: lineNumber, shown: "", text: "" });
    this.rename(stage, lineNumber);
  }

  /** The lines read so far turn out to belong to this stage. */
  rename(stage: Stage, lineNumber: number): void {
    if (stage !== this.stage) this.#progressSince = lineNumber;
    this.apply({ kind: "stage-entered", stage, line: lineNumber });
  }

  showsProgressAt(lineNumber: number): boolean {
    return lineNumber > this.#progressSince && !this.hasVerdict;
  }

  /** The build goes on, so what looked like its end was not. */
  resume(lineNumber: number): void {
    this.#omen = null;
    if (!this.hasVerdict) return;
    this.#hasFailed = false;
    this.#progressSince = lineNumber;
    this.apply({ kind: "verdict-withdrawn" });
  }

  suspect(certainty: Certainty, lineNumber: number): void {
    if (this.#omen?.certainty !== "sure") this.#omen = { certainty, lineNumber };
  }

  /** No more lines are at hand, so an omen may have to do for a verdict. `lastLine` is the last that is not blank. */
  settle(lastLine: number, isFinal: boolean): void {
    if (this.#omen === null) return;
    const { certainty, lineNumber } = this.#omen;
    const isLast = certainty === "if-last" && lineNumber === lastLine;
    if (certainty === "sure" || isLast || (isFinal && lastLine - lineNumber <= maxTrailingLines)) this.fail();
  }

  fail(): void {
    this.#hasFailed = true;
  }

  succeed(): void {
    this.#hasFailed = false;
    this.#omen = null;
    this.apply({ kind: "succeeded" });
  }

  explain(): Cause {
    return diagnose(this.evidence, {
      stage: this.stage,
      hasNetwork: this.hasNetwork,
      timeoutSeconds: this.#log.timeoutSeconds,
      hasEnding: this.#hasFailed || this.#omen?.certainty === "sure",
    });
  }
}
