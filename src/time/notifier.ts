import type { Clock } from "./clock.ts";

/** Tells listeners of changes. The first change is told without delay, and a burst of changes is told as one. */
export class Notifier {
  readonly #listeners = new Set<() => void>();
  readonly #clock: Clock;
  readonly #refresh: () => void;
  readonly #spacingMs: () => number;
  #lastAt = Number.NEGATIVE_INFINITY;
  #due: { readonly at: number; readonly cancel: () => void } | null = null;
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

  /** Asks for a notification at most `spacingMs` after the previous one. */
  requestWithin(spacingMs: number): void {
    const at = this.#lastAt + spacingMs;
    if (this.#isStopped || (this.#due && this.#due.at <= at)) return;
    this.#due?.cancel();
    this.#due = { at, cancel: this.#clock.after(at - this.#clock.steady(), this.#notify) };
  }

  readonly #notify = (): void => {
    this.#due = null;
    this.#lastAt = this.#clock.steady();
    this.#refresh();
    for (const listener of this.#listeners) listener();
  };

  stop(): void {
    this.#isStopped = true;
    this.#due?.cancel();
  }
}
