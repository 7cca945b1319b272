import { isBlank, type LogLine } from "../../text/log-line.ts";
import type { Lookback } from "../../text/lookback.ts";
import type { Signature } from "../signatures/signature.ts";

/** The output that ends at a failure. */
export interface LastOutput {
  readonly lines: readonly LogLine[];
  /** Consecutive lines of the log that include `lines`. */
  readonly surroundings: readonly LogLine[];
}

/** Consecutive lines around a point in the log, which fill up as the log is read. */
export class Passage {
  readonly lines: LogLine[];
  #wanted: number;

  /** `wanted` is how many more lines to collect. A blank line counts as a quarter. */
  constructor(start: LogLine[], wanted: number) {
    this.lines = start;
    this.#wanted = wanted;
  }

  get isOpen(): boolean {
    return this.#wanted > 0;
  }

  add(line: LogLine): void {
    if (!this.isOpen) return;
    this.lines.push(line);
    this.#wanted -= isBlank(line) ? 0.25 : 1;
  }

  copy(): Passage {
    return new Passage([...this.lines], this.#wanted);
  }

  close(): void {
    this.#wanted = 0;
  }
}

const linesBefore = 14;
const linesBeforeSubject = 40;
const linesAfter = 30;

export function passageAround(line: LogLine, signature: Signature | null, lookback: Lookback): Passage {
  const before = lookback.before(signature?.subject === undefined ? linesBefore : linesBeforeSubject);
  return new Passage([...before, line], signature?.reach ?? linesAfter);
}
