import type { Cause } from "../../model/cause.ts";
import type { Stage } from "../../model/vocabulary.ts";
import type { Lookback } from "../builder/history.ts";
import type { Line } from "../builder/line.ts";
import type { Signature } from "./signatures.ts";

export class Investigation {
  readonly wantsEveryLine = false;
  readonly hasFinding = false;
  isClosed = false;
  readonly #lookback: Lookback;
  #last: Line[] | null = null;

  constructor(lookback: Lookback) {
    this.#lookback = lookback;
  }

  restart(_lineNumber: number): void {
    this.#last = null;
    this.isClosed = false;
  }
  retry(_line: Line): void {}
  follow(_line: Line): void {}
  trace(_line: Line): void {}
  consider(_signature: Signature, _line: Line): boolean {
    return false;
  }
  timeOut(line: Line): void {
    this.markEnd(line);
  }
  markEnd(_line: Line): void {
    this.#last ??= this.#lookback.before(10).slice(-20);
  }
  close(line: Line): void {
    this.markEnd(line);
    this.isClosed = true;
  }
  closeWith(line: Line): void {
    this.close(line);
  }

  conclude(facts: { stage: Stage | null; hasNetwork: unknown; timeoutSeconds: unknown; hasEnding: boolean }): Cause {
    const lines = this.#last ?? this.#lookback.before(10).slice(-20);
    const last = lines.findLast((line) => line.text !== "");
    return {
      kind: "unknown",
      stage: facts.stage,
      summary: last?.text.slice(0, 200) ?? "The log does not say why.",
      line: last?.number ?? null,
      excerpt: lines.map((line) => line.shown),
      excerptLine: lines[0]?.number ?? null,
      blame: "unknown",
      nextStep: "Read the log above these lines.",
    };
  }
}
