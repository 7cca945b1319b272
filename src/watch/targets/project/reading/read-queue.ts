import { Fault } from "../../../../net/fault.ts";
import { Poller, type PollOutcome } from "../../../../net/poller.ts";
import type { Services } from "../../../services.ts";
import type { CellLogs, Read } from "../rows/learned.ts";

const readsAtOnce = 4;
const pace = { quickMs: 1000, slowMs: 1000, hurriedMs: 1000 };
const faultRetryMs = 5 * 60_000;
const goneRetryMs = 3600_000;

export interface QueueSetup {
  readonly fetch: (read: Read) => Promise<CellLogs>;
  readonly onRead: (read: Read, logs: CellLogs) => void;
  readonly signal: AbortSignal;
}

/** Carries out the wanted reads, a few at a time, and later retries those that failed or found a log missing. */
export class ReadQueue {
  readonly #setup: QueueSetup;
  readonly #services: Services;
  readonly #running = new Set<string>();
  readonly #retries = new Map<string, { readonly read: Read; readonly at: number }>();
  #waiting = new Map<string, Read>();
  /** Faults are timed across all reads, or a dead server would be waited for anew with each of thousands. */
  #troubleSince: number | null = null;

  constructor(setup: QueueSetup, services: Services) {
    this.#setup = setup;
    this.#services = services;
  }

  /** Replaces the waiting reads with `wanted`, which has the most urgent first, and with the retries that are due. */
  review(wanted: readonly Read[]): void {
    const now = this.#services.clock.now();
    const due = [...this.#retries.values()].filter(({ at }) => at <= now).map(({ read }) => read);
    this.#waiting = new Map(
      [...wanted, ...due].flatMap((read) => (this.#running.has(read.key) ? [] : [[read.key, read]])),
    );
    this.#startNext();
  }

  forgetAllBut(isKept: (buildId: number) => boolean): void {
    for (const [key, { read }] of this.#retries) if (!isKept(read.buildId)) this.#retries.delete(key);
  }

  #startNext(): void {
    for (const [key, read] of this.#waiting) {
      if (this.#running.size >= readsAtOnce) return;
      this.#waiting.delete(key);
      this.#retries.delete(key);
      this.#running.add(key);
      this.#pursue(read).catch(this.#services.crash);
    }
  }

  async #pursue(read: Read): Promise<void> {
    // A read from the cache never pauses, so this pause lets key presses be handled between reads.
    await new Promise(setImmediate);
    const answer = await this.#readPatiently(read);
    this.#running.delete(read.key);
    if (!answer) return;
    const waitMs = answer.fault ? faultRetryMs : answer.isIncomplete ? goneRetryMs : null;
    if (waitMs !== null) this.#retries.set(read.key, { read, at: this.#services.clock.now() + waitMs });
    this.#setup.onRead(read, answer);
    this.#startNext();
  }

  /** Retries a read until it succeeds or its faults are hopeless. Returns `null` once the watch is over. */
  async #readPatiently(read: Read): Promise<CellLogs | null> {
    const { clock, policy } = this.#services;
    const { fetch, signal } = this.#setup;
    async function* poll(): AsyncGenerator<CellLogs, PollOutcome> {
      yield await fetch(read);
      return "finished";
    }
    for await (const answer of new Poller(clock, pace, policy.intervalMs).run(poll, signal)) {
      this.#troubleSince = answer instanceof Fault ? (this.#troubleSince ?? clock.now() - answer.waitedMs) : null;
      if (!(answer instanceof Fault)) return answer;
      const isHopeless =
        answer.persistence === "lasting" || clock.now() - (this.#troubleSince ?? 0) >= policy.patience.lastReadMs;
      if (isHopeless) return { logs: [], resultsUrl: read.cell.resultsUrl, fault: answer.message };
    }
    return null;
  }
}
