import type { Lookback } from "../builder/history.ts";
import { isBlank, type Line } from "../builder/line.ts";
import type { Signature } from "./signature.ts";
import { matches } from "./signatures.ts";

/** A line that a signature fits, with the lines around it. */
export interface Finding {
  /** `null` for a line that is merely the last one. */
  readonly signature: Signature | null;
  readonly line: Line;
  /** Consecutive, and `line` is among them. */
  readonly context: readonly Line[];
}

/** Consecutive lines around a point in the log, which fill up as the log is read. */
export class Passage {
  readonly lines: Line[];
  #wanted: number;

  /** Of the lines to come, a blank one counts as a quarter. */
  constructor(start: Line[], wanted: number) {
    this.lines = start;
    this.#wanted = wanted;
  }

  get isOpen(): boolean {
    return this.#wanted > 0;
  }

  add(line: Line): void {
    if (!this.isOpen) return;
    this.lines.push(line);
    this.#wanted -= isBlank(line) ? 0.25 : 1;
  }

  close(): void {
    this.#wanted = 0;
  }
}

const linesBefore = 8;
const linesBeforeSubject = 40;
const linesAfter = 30;

export function passageAround(line: Line, signature: Signature | null, lookback: Lookback): Passage {
  const before = lookback.before(signature?.subject === undefined ? linesBefore : linesBeforeSubject);
  return new Passage([...before, line], signature?.reach ?? linesAfter);
}

/** Without the blank ones. */
export function linesBelow({ line, context }: Finding): Line[] {
  return context.filter((other) => other.number > line.number && !isBlank(other));
}

/** Without the blank ones, the nearest first. */
export function linesAbove({ line, context }: Finding): Line[] {
  return context.filter((other) => other.number < line.number && !isBlank(other)).reverse();
}

/** False while a signature still waits for its next line. */
export function isSound(finding: Finding): boolean {
  const next = finding.signature?.next;
  if (next === undefined) return true;
  const following = finding.context.find((other) => other.number > finding.line.number && !isBlank(other));
  return matches(next, following?.text ?? "");
}

/** Moves from a heading to the line that it introduces; `null` if its signature expects one and there is none. */
export function pinpoint(finding: Finding): Finding | null {
  const patterns = finding.signature?.cause;
  if (patterns === undefined) return finding;
  const lines = [finding.line, ...linesBelow(finding)];
  for (const pattern of patterns) {
    const line = lines.find(({ text }) => matches(pattern, text));
    if (line !== undefined) return { ...finding, line };
  }
  return null;
}
