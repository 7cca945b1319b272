/** Tells listeners of changes: the first at once, and a burst of them as one. */
export class Notifier {
  readonly #listeners = new Set<() => void>();
  readonly #refresh: () => void;
  readonly #spacingMs: () => number;
  #lastAt = Number.NEGATIVE_INFINITY;
  #timer: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(refresh: () => void, spacingMs: () => number) {
    this.#refresh = refresh;
    this.#spacingMs = spacingMs;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly request = (): void => {
    if (this.#timer || this.#isStopped) return;
    this.#timer = setTimeout(this.#notify, Math.max(0, this.#lastAt + this.#spacingMs() - performance.now()));
  };

  readonly #notify = (): void => {
    this.#timer = undefined;
    this.#lastAt = performance.now();
    this.#refresh();
    for (const listener of this.#listeners) listener();
  };

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }
}
