import type { Clock } from "../time/clock.ts";
import { maxRequestsAtOnce, maxRequestsPerSecond } from "./limits.ts";

const maxBulkAtOnce = 6;
/** The rate window is longer than a second, so that requests delayed on the way still arrive within the limit. */
const windowMs = 1120;
/**
 * Past this many requests in a window, the rest are spaced out. A burst would leave the next API request waiting a
 * whole second.
 */
const burst = 7;
/** API requests go first, up to this many in a window. The rest of the window is left to the logs that wait. */
const apiShare = 6;

export type Priority = "api" | "urgent" | "on-screen" | "background";

/** A log's request yields to later, more important ones for at most this long, so that none starves. */
const handicapMs = { urgent: 0, "on-screen": 60_000, background: 70_000 } as const;

export interface Ticket {
  /** The priority is asked for whenever a slot frees, since what is on screen changes while a request waits. */
  readonly priority: () => Priority;
  /** Whether the request is a download that may hold its slot for minutes. */
  readonly bulk: boolean;
}

interface Waiter extends Ticket {
  readonly since: number;
  readonly admit: () => void;
}

/** Admits requests to one host within the limits, the most important first. */
export class HostQueue {
  readonly #clock: Clock;
  readonly #waiting = new Set<Waiter>();
  readonly #running = new Set<Waiter>();
  #window: { at: number; priority: Priority }[] = [];
  #cancelTimer: (() => void) | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Waits for a slot, and resolves to the function that gives the slot back. */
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
      const waiter: Waiter = { priority: ticket.priority, bulk: ticket.bulk, since: this.#clock.steady(), admit };
      signal.addEventListener("abort", withdraw, { once: true });
      this.#waiting.add(waiter);
      this.#admitNext();
    });
  }

  #admitNext(): void {
    this.#cancelTimer?.();
    const now = this.#clock.steady();
    this.#window = this.#window.filter(({ at }) => now - at < windowMs);
    for (let next = this.#pick(); next; next = this.#pick()) {
      const waitMs = this.#nextStartAt() - now;
      if (waitMs > 0) {
        this.#cancelTimer = this.#clock.after(Math.ceil(waitMs), () => this.#admitNext());
        return;
      }
      this.#waiting.delete(next);
      this.#running.add(next);
      this.#window.push({ at: now, priority: next.priority() });
      next.admit();
    }
  }

  #nextStartAt(): number {
    const [first, last] = [this.#window[0], this.#window.at(-1)];
    if (!first || !last || this.#window.length < burst) return 0;
    return this.#window.length < maxRequestsPerSecond ? last.at + windowMs / maxRequestsPerSecond : first.at + windowMs;
  }

  #pick(): Waiter | undefined {
    if (this.#running.size >= maxRequestsAtOnce) return undefined;
    const bulkIsFull = [...this.#running].filter(({ bulk }) => bulk).length >= maxBulkAtOnce;
    let api: Waiter | undefined;
    let log: { waiter: Waiter; rank: number } | undefined;
    for (const waiter of this.#waiting) {
      if (waiter.bulk && bulkIsFull) continue;
      const priority = waiter.priority();
      if (priority === "api") api ??= waiter;
      else if (!log || waiter.since + handicapMs[priority] < log.rank) {
        log = { waiter, rank: waiter.since + handicapMs[priority] };
      }
    }
    const apiHadItsShare = this.#window.filter(({ priority }) => priority === "api").length >= apiShare;
    return apiHadItsShare ? (log?.waiter ?? api) : (api ?? log?.waiter);
  }
}
