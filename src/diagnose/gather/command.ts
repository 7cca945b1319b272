import type { LogLine } from "../../text/log-line.ts";
import type { Lookback } from "../../text/lookback.ts";
import { isSound, type Sighting } from "../sighting.ts";
import { type Echo, endOfStep } from "../signatures/echoes.ts";
import type { StreamedRank, StreamedSignature } from "../signatures/signature.ts";
import { besideLines, hasCompany } from "../signatures/table.ts";
import { Lists } from "./lists.ts";
import { Passage, passageAround } from "./passage.ts";
import type { Role } from "./roles.ts";
import { commandIn, continueTrace, startTrace, type Traced } from "./traced.ts";

const stepLines = 80;
const linesAfterEcho = 10;
const emptyMap = new Map<never, never>();

/** The output of the first step that a build tool gave up on. */
export interface FailedStep {
  readonly echo: LogLine;
  readonly output: Echo["output"];
  readonly passage: Passage;
}

/** What one shell command has printed that could explain a failure. */
export class CommandEvidence {
  /** The shell's `+ ` line for the command; `null` for the output before a script's first command. */
  readonly trace: LogLine | null;
  readonly role: Role;
  readonly firstLine: number;
  failedStep: FailedStep | null = null;
  lastErrorLine = 0;
  /** The script ignored this command's exit status with `|| :`. */
  isExcused = false;
  #traced: Traced | null;
  #lists: Lists | null = null;
  /**
   * The line kept for each rank. Most commands print nothing of note, and a script can run a million, so they all share
   * one empty map until they do.
   */
  #sightings: ReadonlyMap<StreamedRank, Sighting> = emptyMap;
  /** The passages that are still collecting lines. */
  #passages: ReadonlyMap<StreamedRank | "step", Passage> = emptyMap;

  constructor(firstLine: number, trace: LogLine | null = null, role: Role = "work") {
    this.firstLine = firstLine;
    this.trace = trace;
    this.role = role;
    this.#traced = trace && startTrace(trace);
  }

  get text(): string | null {
    return this.#traced?.text ?? (this.trace && commandIn(this.trace));
  }

  get lists(): Lists {
    this.#lists ??= new Lists();
    return this.#lists;
  }

  get wantsEveryLine(): boolean {
    return this.#passages.size > 0 || this.#lists?.wantsEveryLine === true || Boolean(this.#traced?.open);
  }

  get isEmpty(): boolean {
    return this.failedStep === null && (this.#sightings.size === 0 || ![...this.#sightings.values()].some(isSound));
  }

  get hasFailedTest(): boolean {
    return this.#sightings.size > 0 && (this.sighting("test-detail") !== null || this.sighting("test") !== null);
  }

  /** Makes a copy to which later lines can be added without changing the original. */
  copy(): CommandEvidence {
    const copy = new CommandEvidence(this.firstLine, this.trace, this.role);
    copy.lastErrorLine = this.lastErrorLine;
    copy.#lists = this.#lists?.copy() ?? null;
    copy.#traced = this.#traced;
    copy.isExcused = this.isExcused;
    copy.#passages = new Map([...this.#passages].map(([key, passage]) => [key, passage.copy()]));
    copy.#sightings = new Map(
      [...this.#sightings].map(([rank, sighting]) => [
        rank,
        {
          ...sighting,
          surroundings: copy.#passages.get(rank)?.lines ?? sighting.surroundings,
        },
      ]),
    );
    const step = this.failedStep;
    copy.failedStep = step && { ...step, passage: copy.#passages.get("step") ?? step.passage };
    return copy;
  }

  closePassages(): void {
    for (const passage of this.#passages.values()) passage.close();
    this.#passages = emptyMap;
    this.#lists?.close();
  }

  sighting(rank: StreamedRank): Sighting | null {
    const sighting = this.#sightings.get(rank);
    return sighting !== undefined && isSound(sighting) ? sighting : null;
  }

  /** Hands a line to whatever is still collecting lines, and returns whether anything was. */
  follow(line: LogLine): boolean {
    if (!this.wantsEveryLine) return false;
    this.lists.follow(line);
    this.#traced &&= continueTrace(this.#traced, line);
    for (const [key, passage] of this.#passages) {
      passage.add(line);
      if (key === "step" && this.failedStep?.output === "below" && endOfStep.test(line.text)) passage.close();
      if (!passage.isOpen) this.#passages = without(this.#passages, key);
    }
    return true;
  }

  note(signature: StreamedSignature, line: LogLine, lookback: Lookback): void {
    const { rank } = signature;
    if (!hasCompany(signature, () => lookback.before(besideLines))) return;
    const held = this.sighting(rank);
    const isError = rank === "error" && signature.next === undefined;
    const isSurer = held?.signature?.isTentative === true && !signature.isTentative;
    const isWanted = held === null || isSurer || (isError && this.#wasSurvived(held, line));
    if (isError) this.lastErrorLine = line.number;
    if (isWanted && rank === "error") this.lists.forgetErrors();
    this.lists.note(signature, line, lookback);
    if (!isWanted || rank === "lack") return;
    const passage = passageAround(line, signature, lookback);
    this.#sightings = new Map(this.#sightings).set(rank, { signature, line, surroundings: passage.lines });
    this.#passages = new Map(this.#passages).set(rank, passage);
  }

  noteEcho({ output }: Echo, line: LogLine, lookback: Lookback): void {
    if (this.failedStep !== null) return;
    if (output === "ignored") {
      if (line.number - this.lastErrorLine <= stepLines) this.#sightings = without(this.#sightings, "error");
      return;
    }
    const passage =
      output === "above"
        ? new Passage([...lookback.before(stepLines, this.firstLine), line], linesAfterEcho)
        : new Passage([line], stepLines);
    this.failedStep = { echo: line, output, passage };
    this.#passages = new Map(this.#passages).set("step", passage);
  }

  /** Whether the build has shown, by the time of a new error at `now`, that it carried on after `error`. */
  #wasSurvived(error: Sighting, now: LogLine): boolean {
    const step = this.failedStep;
    if (step === null) return error.signature?.isOftenSurvived === true && now.number - this.lastErrorLine > stepLines;
    // ninja prints a failed step's output in one piece, so an error before it came from a step that succeeded.
    return step.output === "below" && step.passage.isOpen && error.line.number < step.echo.number;
  }
}

function without<Key, Value>(map: ReadonlyMap<Key, Value>, key: Key): ReadonlyMap<Key, Value> {
  return map.has(key) ? new Map([...map].filter(([other]) => other !== key)) : map;
}
