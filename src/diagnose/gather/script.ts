import type { LogLine } from "../../text/log-line.ts";
import type { Lookback } from "../../text/lookback.ts";
import { CommandEvidence } from "./command.ts";
import { isAddedLine, roleOf } from "./roles.ts";

const maxKeptCommands = 4;

/** What the commands of one shell script have printed. */
export class ScriptEvidence {
  current: CommandEvidence;
  /** The earlier commands that printed something of note, oldest first. */
  earlier: CommandEvidence[] = [];
  /** The last command that does more than bookkeeping. */
  lastWork: CommandEvidence;
  lastRunner: CommandEvidence | null = null;
  /** A command after `lastWork` has passed a failure on, as `exit 1` does. */
  hasRelayed = false;
  #lastAddedLine = -1;

  constructor(firstLine: number) {
    this.current = new CommandEvidence(firstLine);
    this.lastWork = this.current;
  }

  get wantsEveryLine(): boolean {
    return this.current.wantsEveryLine || this.earlier.some(wantsEveryLine);
  }

  copy(): ScriptEvidence {
    const copies = new Map<CommandEvidence, CommandEvidence>();
    const copyOf = (command: CommandEvidence): CommandEvidence => {
      const copy = copies.get(command) ?? command.copy();
      copies.set(command, copy);
      return copy;
    };
    const copy = new ScriptEvidence(0);
    copy.current = copyOf(this.current);
    copy.earlier = this.earlier.map(copyOf);
    copy.lastWork = copyOf(this.lastWork);
    copy.lastRunner = this.lastRunner && copyOf(this.lastRunner);
    copy.hasRelayed = this.hasRelayed;
    copy.#lastAddedLine = this.#lastAddedLine;
    return copy;
  }

  /** Stops collecting lines for every command, because the next line does not follow the last one. */
  closePassages(): void {
    for (const command of [...this.earlier, this.current]) command.closePassages();
  }

  /** Hands a line to the commands that are still collecting lines, and returns whether any was. */
  follow(line: LogLine): boolean {
    let hasGrown = this.current.follow(line);
    for (const evidence of this.earlier) hasGrown = evidence.follow(line) || hasGrown;
    return hasGrown;
  }

  trace(line: LogLine, lookback: Lookback): void {
    if (this.#isInDiff(line, lookback)) return;
    const role = roleOf(line.text.slice("+ ".length));
    if (role === "excuse") this.lastWork.isExcused = true;
    if (!this.current.isEmpty) this.#keep(this.current);
    this.current = new CommandEvidence(line.number, line, role);
    if (role === "relay") this.hasRelayed = true;
    if (role === "runner") this.lastRunner = this.current;
    if (role !== "work" && role !== "runner" && role !== "excuse") return;
    this.lastWork = this.current;
    this.hasRelayed = false;
  }

  #keep(evidence: CommandEvidence): void {
    const isKept = (other: CommandEvidence, index: number, all: CommandEvidence[]): boolean =>
      other === this.lastRunner || index >= all.length - maxKeptCommands;
    this.earlier = [...this.earlier, evidence].filter(isKept);
  }

  #isInDiff(line: LogLine, lookback: Lookback): boolean {
    if (!this.current.hasFailedTest) return false;
    const [previous] = lookback.before(1);
    const isAdded = previous?.number === this.#lastAddedLine || isAddedLine(line.text, previous?.text ?? "");
    if (isAdded) this.#lastAddedLine = line.number;
    return isAdded;
  }
}

function wantsEveryLine(command: CommandEvidence): boolean {
  return command.wantsEveryLine;
}
