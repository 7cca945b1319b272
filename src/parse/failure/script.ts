import type { Stage } from "../../model/vocabulary.ts";
import type { Lookback } from "../builder/history.ts";
import type { Line } from "../builder/line.ts";
import { isAddedLine, roleOf } from "./commands.ts";
import { Evidence } from "./evidence.ts";
import type { Finding } from "./finding.ts";
import { lastWords, type Scene } from "./leads.ts";
import { sceneOf, weigh } from "./weigh.ts";

const maxKeptCommands = 4;
/** Mock reads stdout and stderr apart, so a command's output can come this many lines before its trace. */
const raceLines = 25;

/** The commands of one shell script, and which of them is to blame when it fails. */
export class Script {
  current: Evidence;
  /** The earlier commands that printed something of note, oldest first. */
  #earlier: Evidence[] = [];
  #lastWork: Evidence;
  #lastRunner: Evidence | null = null;
  #hasRelayed = false;
  #lastAddedLine = -1;

  constructor(firstLine: number) {
    this.current = new Evidence(firstLine);
    this.#lastWork = this.current;
  }

  get wantsEveryLine(): boolean {
    return this.current.wantsEveryLine || this.#earlier.some((evidence) => evidence.wantsEveryLine);
  }

  /** Returns whether that added to anything. */
  follow(line: Line): boolean {
    let hasGrown = this.current.follow(line);
    for (const evidence of this.#earlier) hasGrown = evidence.follow(line) || hasGrown;
    return hasGrown;
  }

  trace(line: Line, lookback: Lookback): void {
    if (this.#isInDiff(line, lookback)) return;
    const role = roleOf(line.text.slice("+ ".length));
    if (role === "excuse") this.#earlier = this.#earlier.filter((evidence) => evidence !== this.#lastWork);
    else if (!this.current.isEmpty) this.#earlier = [...this.#earlier.slice(1 - maxKeptCommands), this.current];
    this.current = new Evidence(line.number, line, role);
    if (role === "relay") this.#hasRelayed = true;
    if (role === "runner") this.#lastRunner = this.current;
    if (role !== "work" && role !== "runner" && role !== "excuse") return;
    this.#lastWork = this.current;
    this.#hasRelayed = false;
  }

  /** `endings` are the last lines before the script was known to have failed, then any that came after. */
  blame(endings: readonly Scene[], stage: Stage | null): Finding | null {
    const { current } = this;
    const own = since(current.firstLine, endings);
    const said = own.flatMap((scene) => lastWords(scene) ?? [])[0] ?? null;
    const wider = this.#hasRelayed ? since(this.#lastWork.firstLine, endings) : own;
    return (
      this.#suspects(said === null).flatMap((evidence) => weigh(evidence, [], stage) ?? [])[0] ??
      weigh(current, own, stage) ??
      weigh(new Evidence(0), wider, stage) ??
      (current.failedStep && lastWords(sceneOf(current.failedStep))) ??
      said ??
      (current.trace && { signature: null, line: current.trace, context: endings[0]?.context ?? [] })
    );
  }

  /** The earlier commands whose failure the last one may only be passing on, the likeliest first. */
  #suspects(isSilent: boolean): Evidence[] {
    const { current } = this;
    const hasFailedTest = (evidence: Evidence): boolean =>
      (evidence.finding("report") ?? evidence.finding("test")) !== null;
    const hasFailed = (evidence: Evidence): boolean => evidence.failedStep !== null || hasFailedTest(evidence);
    const isCleaningUp = current.role === "dump" || (current.role === "chore" && isSilent && !isCheck(current));
    return this.#earlier.toReversed().filter((evidence) => {
      if (evidence === this.#lastRunner && current.failedStep !== null)
        return current.finding("error") === null || hasFailedTest(evidence);
      if (evidence.role === "dump") return false;
      if (evidence === this.#lastWork && isCleaningUp) return true;
      if (this.#hasRelayed && (isSilent || current.role === "relay"))
        return evidence === this.#lastWork || hasFailed(evidence);
      return isSilent && !isCheck(current) && current.firstLine - evidence.lastErrorLine <= raceLines;
    });
  }

  #isInDiff(line: Line, lookback: Lookback): boolean {
    if (this.current.finding("report") === null && this.current.finding("test") === null) return false;
    const [previous] = lookback.before(1);
    const isAdded = previous?.number === this.#lastAddedLine || isAddedLine(line.text, previous?.text ?? "");
    if (isAdded) this.#lastAddedLine = line.number;
    return isAdded;
  }
}

/** `test -f FILE` and its like fail without a word. */
function isCheck({ trace }: Evidence): boolean {
  return /^\+ (?:test|'?\[)/.test(trace?.text ?? "");
}

function since(firstLine: number, scenes: readonly Scene[]): Scene[] {
  return scenes.map(({ lines, context }) => ({ lines: lines.filter(({ number }) => number >= firstLine), context }));
}
