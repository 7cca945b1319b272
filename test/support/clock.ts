import type { Clock } from "../../src/time/clock.ts";

type Timer = { readonly at: number; readonly action: () => void };

/** A clock that stands still until a test moves it. It starts at the real time, so that files look fresh. */
export class TestClock implements Clock {
  readonly #start = Date.now();
  readonly #timers = new Set<Timer>();
  #elapsedMs = 0;

  now = () => this.#start + this.#elapsedMs;
  steady = () => this.#elapsedMs;

  after(ms: number, action: () => void) {
    const timer = { at: this.#elapsedMs + Math.max(0, ms), action };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  /** Moves on to the next timer, but by no more than `mostMs`, and fires what is due. Returns whether any was. */
  step(mostMs = Number.POSITIVE_INFINITY): boolean {
    const nextAt = Math.min(...[...this.#timers].map(({ at }) => at), this.#elapsedMs + mostMs);
    if (Number.isFinite(nextAt)) this.#elapsedMs = Math.max(this.#elapsedMs, nextAt);
    const due = [...this.#timers].filter(({ at }) => at <= this.#elapsedMs);
    for (const timer of due) if (this.#timers.delete(timer)) timer.action();
    return due.length > 0;
  }

  /** As when a laptop sleeps: all that fell due fires at the next step. */
  jump(ms: number): void {
    this.#elapsedMs += ms;
  }

  /** Fires timers until none is left, for code that does no real input or output. */
  async runOut(): Promise<void> {
    do await new Promise(setImmediate);
    while (this.step());
  }
}
