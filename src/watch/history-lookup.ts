import type { CoprApi } from "../copr/api.ts";
import { previousDurations } from "../copr/previous.ts";
import type { ApiBuild } from "../copr/schemas.ts";
import { Fault } from "../net/fault.ts";
import { Pacer } from "../net/pacer.ts";
import type { Context } from "./context.ts";

/** An estimate is a nicety, and does not hold up a report for longer than this. */
const patienceMs = 5000;
const maxTries = 8;
const pace = { quickMs: 1000, slowMs: 1000, hurriedMs: 1000 };

/** Finds out, beside the watch, how long a build's chroots took the last time. */
export class HistoryLookup {
  durations: ReadonlyMap<string, number> = new Map();
  readonly #askedAt = Date.now();
  #isOver = false;

  constructor(api: CoprApi, build: ApiBuild, chroots: readonly string[], signal: AbortSignal, context: Context) {
    const pacer = new Pacer(pace, context.options.intervalMs);
    const lookUp = async (triesLeft: number): Promise<void> => {
      try {
        this.durations = await previousDurations(api, build, chroots);
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof Fault)) throw error;
        if (triesLeft === 0 || error.outlook === "lasting") return;
        await pacer.afterFault(error, signal);
        await lookUp(triesLeft - 1);
      }
    };
    lookUp(maxTries - 1).then(() => {
      this.#isOver = true;
      context.changed();
    }, context.crash);
  }

  isWorthWaitingFor(now: number): boolean {
    return !this.#isOver && now - this.#askedAt < patienceMs;
  }
}
