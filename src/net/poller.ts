import { type Clock, sleep } from "../time/clock.ts";
import { Fault } from "./fault.ts";

export interface Pace {
  /** The time between polls while they bring news. */
  readonly quickMs: number;
  /** The longest time between polls, which is reached gradually while they bring no news. */
  readonly slowMs: number;
  /** The shortest time between polls, which applies after `hurry` is called. */
  readonly hurriedMs: number;
}

/** How a poll ends. After `more`, the next poll follows at once. */
export type PollOutcome = "news" | "quiet" | "more" | "finished";

const maxBackoffMs = 30_000;
const firstBackoffMs = 1000;

/** The one loop that polls a log or an API route, and backs off from its faults. */
export class Poller {
  readonly #clock: Clock;
  readonly #pace: Pace;
  readonly #firstBackoffMs: number;
  #periodMs: number;
  #faults = 0;
  #hurry = new AbortController();

  /** `intervalMs` comes from `--interval`, and replaces all three periods of the default pace. */
  constructor(clock: Clock, defaults: Pace, intervalMs: number | undefined) {
    this.#clock = clock;
    this.#pace =
      intervalMs === undefined ? defaults : { quickMs: intervalMs, slowMs: intervalMs, hurriedMs: intervalMs };
    this.#firstBackoffMs = Math.min(intervalMs ?? firstBackoffMs, firstBackoffMs);
    this.#periodMs = this.#pace.quickMs;
  }

  /** Yields what each poll yields, and the `Fault` that ends one. Any other error is a bug, and is not retried. */
  async *run<Item>(poll: () => AsyncGenerator<Item, PollOutcome>, signal: AbortSignal): AsyncGenerator<Item | Fault> {
    while (!signal.aborted) {
      try {
        const outcome = yield* poll();
        if (outcome === "finished") return;
        if (outcome !== "more") await this.#rest(outcome, signal);
      } catch (error) {
        if (signal.aborted) return;
        if (!(error instanceof Fault)) throw error;
        yield error;
        await this.#backOff(error, signal);
      }
    }
  }

  /** Brings the next poll forward, because news is expected. */
  hurry(): void {
    this.#periodMs = this.#pace.quickMs;
    this.#hurry.abort();
  }

  #rest(outcome: "news" | "quiet", signal: AbortSignal): Promise<void> {
    const { quickMs, slowMs, hurriedMs } = this.#pace;
    this.#faults = 0;
    this.#periodMs = outcome === "news" ? quickMs : Math.min(slowMs, this.#periodMs * 1.25);
    return this.#wait(this.#periodMs, hurriedMs, signal);
  }

  /** Waits after a fault, exponentially longer each time and with jitter. Nothing shortens a `Retry-After`. */
  #backOff(fault: Fault, signal: AbortSignal): Promise<void> {
    const firstMs = this.#firstBackoffMs;
    const backoffMs = Math.min(maxBackoffMs, 30 * firstMs, firstMs * 2 ** this.#faults++) * (0.75 + Math.random() / 2);
    const floorMs = Math.max(this.#pace.hurriedMs, fault.retryAfterMs);
    const waitMs = Math.max(floorMs, backoffMs);
    return this.#wait(waitMs, Math.max(floorMs, Math.min(waitMs, 2 * firstMs)), signal);
  }

  async #wait(usualMs: number, leastMs: number, signal: AbortSignal): Promise<void> {
    const start = this.#clock.steady();
    await sleep(this.#clock, usualMs, signal, this.#hurry.signal);
    if (!this.#hurry.signal.aborted) return;
    await sleep(this.#clock, start + leastMs - this.#clock.steady(), signal);
    this.#hurry = new AbortController();
  }
}
