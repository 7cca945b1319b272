export const maxRequestsPerSecond = 10;
export const maxRequestsAtOnce = 8;
const maxBulkAtOnce = 6;
/** Longer than a second, so that requests delayed on the way still arrive within the limit. */
const windowMs = 1150;

export type Priority = "api" | "urgent" | "on-screen" | "background";

/** A request yields to later, more important ones for this long, and so none starves. */
const handicapMs: Readonly<Record<Priority, number>> = {
  api: 0,
  urgent: 600_000,
  "on-screen": 630_000,
  background: 640_000,
};

export interface Ticket {
  /** Asked whenever a slot frees, since what is on screen changes while a request waits. */
  readonly priority: () => Priority;
  /** A download that may hold its slot for minutes. */
  readonly bulk: boolean;
}

interface Waiter extends Ticket {
  readonly since: number;
  readonly admit: () => void;
}

/** Admits requests to one host within the limits, the most important first. */
export class HostQueue {
  readonly #waiting = new Set<Waiter>();
  readonly #running = new Set<Waiter>();
  #recentStarts: number[] = [];
  #timer: NodeJS.Timeout | undefined;

  /** Resolves to the function that gives the slot back. */
  acquire(ticket: Ticket, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const withdraw = (): void => {
        this.#waiting.delete(waiter);
        reject(signal.reason);
      };
      const release = (): void => {
        this.#running.delete(waiter);
        this.#admitNext();
      };
      const admit = (): void => {
        signal.removeEventListener("abort", withdraw);
        resolve(release);
      };
      const waiter: Waiter = { priority: ticket.priority, bulk: ticket.bulk, since: performance.now(), admit };
      signal.addEventListener("abort", withdraw, { once: true });
      this.#waiting.add(waiter);
      this.#admitNext();
    });
  }

  #admitNext(): void {
    clearTimeout(this.#timer);
    const now = performance.now();
    this.#recentStarts = this.#recentStarts.filter((start) => now - start < windowMs);
    for (let next = this.#pick(); next; next = this.#pick()) {
      if (this.#recentStarts.length >= maxRequestsPerSecond) {
        this.#timer = setTimeout(() => this.#admitNext(), (this.#recentStarts[0] ?? now) + windowMs - now + 1);
        return;
      }
      this.#waiting.delete(next);
      this.#running.add(next);
      this.#recentStarts.push(now);
      next.admit();
    }
  }

  #pick(): Waiter | undefined {
    if (this.#running.size >= maxRequestsAtOnce) return undefined;
    const bulkIsFull = [...this.#running].filter(({ bulk }) => bulk).length >= maxBulkAtOnce;
    let best: Waiter | undefined;
    let bestRank = Number.POSITIVE_INFINITY;
    for (const waiter of this.#waiting) {
      const rank = waiter.since + handicapMs[waiter.priority()];
      if (rank < bestRank && !(waiter.bulk && bulkIsFull)) [best, bestRank] = [waiter, rank];
    }
    return best;
  }
}
