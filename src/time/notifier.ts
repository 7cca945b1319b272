import type { Clock } from "./clock.ts";

/** Tells listeners of changes: the first at once, and a burst of them as one. */
export class Notifier {
  readonly #listeners = new Set<() => void>();
  readonly #clock: Clock;
  readonly #refresh: () => void;
  readonly #spacingMs: () => number;
  #lastAt = Number.NEGATIVE_INFINITY;
  #due: { readonly at: number; readonly callOff: () => void } | null = null;
  #isStopped = false;

  constructor(clock: Clock, refresh: () => void, spacingMs: () => number) {
    this.#clock = clock;
    this.#refresh = refresh;
    this.#spacingMs = spacingMs;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly request = (): void => this.requestWithin(this.#spacingMs());

  /** At most this long after the last notification. */
  requestWithin(spacingMs: number): void {
    const at = this.#lastAt + spacingMs;
    if (this.#isStopped || (this.#due && this.#due.at <= at)) return;
    this.#due?.callOff();
    this.#due = { at, callOff: this.#clock.after(at - this.#clock.steady(), this.#notify) };
  }

  readonly #notify = (): void => {
    this.#due = null;
    this.#lastAt = this.#clock.steady();
    this.#refresh();
    for (const listener of this.#listeners) listener();
  };

  stop(): void {
    this.#isStopped = true;
    this.#due?.callOff();
  }
}
