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

  /** Where the last command starts that does more than bookkeeping. */
  get lastWorkLine(): number {
    return this.#lastWork.firstLine;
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
    if (role === "excuse") this.#lastWork.isExcused = true;
    if (!this.current.isEmpty) this.#keep(this.current);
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
    const suspects = this.#earlier.filter((earlier) => this.#isSuspect(earlier, said === null)).reverse();
    return (
      suspects.flatMap((evidence) => weigh(evidence, [], stage) ?? [])[0] ??
      weigh(current, own, stage) ??
      weigh(new Evidence(0), wider, stage) ??
      (current.failedStep && lastWords(sceneOf(current.failedStep))) ??
      said ??
      (current.trace && { signature: null, line: current.trace, context: endings[0]?.context ?? [] })
    );
  }

  #keep(evidence: Evidence): void {
    const isKept = (other: Evidence, index: number, all: Evidence[]): boolean =>
      other === this.#lastRunner || index >= all.length - maxKeptCommands;
    this.#earlier = [...this.#earlier, evidence].filter(isKept);
  }

  /** Whether the last command, silent or not, may only be passing on this earlier one's failure. */
  #isSuspect(earlier: Evidence, isSilent: boolean): boolean {
    const { current } = this;
    // A runner's echo after the last trace shows that the traces since the runner's were its children's.
    if (earlier === this.#lastRunner && current.failedStep !== null) {
      return current.finding("error") === null || earlier.hasFailedTest;
    }
    if (earlier.isExcused || earlier.role === "dump") return false;
    const isQuiet = isSilent && !isCheck(current);
    const isCleaningUp = current.role === "dump" || (current.role === "chore" && isQuiet);
    if (earlier === this.#lastWork && isCleaningUp) return true;
    if (this.#hasRelayed && (isSilent || current.role === "relay")) {
      return earlier === this.#lastWork || earlier.failedStep !== null || earlier.hasFailedTest;
    }
    return isQuiet && earlier.lastErrorLine > 0 && current.firstLine - earlier.lastErrorLine <= raceLines;
  }

  #isInDiff(line: Line, lookback: Lookback): boolean {
    if (!this.current.hasFailedTest) return false;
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
