import type { Fault } from "./fault.ts";

export interface Pace {
  /** The period while there is news. */
  readonly quickMs: number;
  /** What it grows to while there is none. */
  readonly slowMs: number;
  /** The period while an answer is awaited. */
  readonly hurriedMs: number;
}

const maxBackoffMs = 30_000;
const firstBackoffMs = 1000;

/** Decides when one log or API route is polled next. */
export class Pacer {
  readonly #pace: Pace;
  readonly #firstBackoffMs: number;
  #periodMs: number;
  #faults = 0;
  #hurried = false;
  #reschedule: (() => void) | null = null;

  /** `--interval` replaces all three periods. */
  constructor(defaults: Pace, intervalMs: number | undefined) {
    this.#pace =
      intervalMs === undefined ? defaults : { quickMs: intervalMs, slowMs: intervalMs, hurriedMs: intervalMs };
    this.#firstBackoffMs = Math.min(intervalMs ?? firstBackoffMs, firstBackoffMs);
    this.#periodMs = this.#pace.quickMs;
  }

  afterNews(signal: AbortSignal): Promise<void> {
    this.#periodMs = this.#pace.quickMs;
    return this.#afterSuccess(signal);
  }

  afterQuiet(signal: AbortSignal): Promise<void> {
    this.#periodMs = Math.min(this.#pace.slowMs, this.#periodMs * 1.25);
    return this.#afterSuccess(signal);
  }

  /** Exponential backoff with jitter. Nothing shortens a `Retry-After`. */
  afterFault(fault: Fault, signal: AbortSignal): Promise<void> {
    const firstMs = this.#firstBackoffMs;
    const backoffMs = Math.min(maxBackoffMs, 30 * firstMs, firstMs * 2 ** this.#faults++) * (0.75 + Math.random() / 2);
    const floorMs = Math.max(this.#pace.hurriedMs, fault.retryAfterMs);
    const waitMs = Math.max(floorMs, backoffMs);
    return this.#wait(waitMs, Math.max(floorMs, Math.min(waitMs, 2 * firstMs)), signal);
  }

  /** Brings the next poll forward, because news is expected. */
  hurry(): void {
    this.#hurried = true;
    this.#periodMs = this.#pace.quickMs;
    this.#reschedule?.();
  }

  #afterSuccess(signal: AbortSignal): Promise<void> {
    this.#faults = 0;
    return this.#wait(this.#periodMs, this.#pace.hurriedMs, signal);
  }

  /** Ends early, without an error, when the signal aborts. */
  #wait(usualMs: number, hurriedWaitMs: number, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return Promise.resolve();
    const start = performance.now();
    return new Promise((resolve) => {
      let timer: NodeJS.Timeout | undefined;
      const finish = (): void => {
        clearTimeout(timer);
        signal.removeEventListener("abort", finish);
        this.#reschedule = null;
        this.#hurried = false;
        resolve();
      };
      this.#reschedule = () => {
        clearTimeout(timer);
        const dueAt = start + (this.#hurried ? hurriedWaitMs : usualMs);
        timer = setTimeout(finish, Math.max(0, dueAt - performance.now()));
      };
      signal.addEventListener("abort", finish);
      this.#reschedule();
    });
  }
}
