import { NotFound } from "../copr/api.ts";
import { Fault } from "../net/fault.ts";
import { type Pace, Pacer } from "../net/pacer.ts";
import type { Context } from "./context.ts";
import { patienceMs } from "./patience.ts";

const apiPace: Pace = { quickMs: 5000, slowMs: 15_000, hurriedMs: 2000 };
const deletedAfterMs = 2 * 60_000;

export type PollResult = "changed" | "unchanged" | "finished";

/** Asks the API again and again, and knows when a fault is worth giving up for. */
export class ApiPoller {
  readonly #context: Context;
  readonly #pacer: Pacer;
  readonly #stopper = new AbortController();
  #trouble: { fault: Fault; since: number; missingSince: number | null; lastAt: number } | null = null;
  #hasContact: boolean;

  constructor(context: Context, hasContact: boolean) {
    this.#context = context;
    this.#pacer = new Pacer(apiPace, context.options.intervalMs);
    this.#hasContact = hasContact;
  }

  get signal(): AbortSignal {
    return this.#stopper.signal;
  }

  get trouble(): string | null {
    return this.#trouble && `Copr's API: ${this.#trouble.fault.message}`;
  }

  /** What to show while there is no answer to show. */
  asking(what: string): string {
    return `asking for ${what}${this.#trouble ? ` (${this.#trouble.fault.message}; retrying)` : ""}`;
  }

  start(poll: () => Promise<PollResult>): void {
    this.#run(poll).catch(this.#context.crash);
  }

  /** From here on a fault no longer ends the watch. */
  noteContact(): void {
    this.#hasContact = true;
  }

  hurry(): void {
    this.#pacer.hurry();
  }

  stop(): void {
    this.#stopper.abort();
  }

  /** The fault that ends this target, if one does. */
  fatalFault(now: number): Fault | null {
    if (!this.#trouble) return null;
    const { fault, since, missingSince, lastAt } = this.#trouble;
    const { options } = this.#context;
    if (!this.#hasContact || options.once) return now - since >= patienceMs(fault, options) ? fault : null;
    if (missingSince === null) return null;
    // One more look as the time runs out, rather than after a long backoff.
    if (now - missingSince >= deletedAfterMs) this.hurry();
    return lastAt - missingSince >= deletedAfterMs
      ? new Fault("it has been deleted", "Submit it again if it is still wanted.", "lasting")
      : null;
  }

  async #run(poll: () => Promise<PollResult>): Promise<void> {
    const { signal } = this;
    while (!signal.aborted) {
      const result = await poll().catch((error: unknown) => {
        if (error instanceof Fault || signal.aborted) return error as Fault;
        throw error;
      });
      if (signal.aborted) return;
      this.#note(result);
      this.#context.changed();
      if (result instanceof Fault) await this.#pacer.afterFault(result, signal);
      else if (result === "finished" || this.#context.options.once) return;
      else await (result === "changed" ? this.#pacer.afterNews(signal) : this.#pacer.afterQuiet(signal));
    }
  }

  #note(result: PollResult | Fault): void {
    const now = Date.now();
    if (result instanceof Fault) {
      const missingSince = result instanceof NotFound ? (this.#trouble?.missingSince ?? now) : null;
      this.#trouble = {
        fault: result,
        since: this.#trouble?.since ?? now - result.waitedMs,
        missingSince,
        lastAt: now,
      };
    } else {
      this.#trouble = null;
      this.#hasContact = true;
    }
  }
}
