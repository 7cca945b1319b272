import { setMaxListeners } from "node:events";
import { NotFound } from "../copr/not-found.ts";
import { Fault } from "../net/fault.ts";
import { type Pace, Poller, type PollOutcome } from "../net/poller.ts";
import type { Policy } from "./policy.ts";
import type { Problem } from "./problem.ts";
import type { Services } from "./services.ts";

const apiPace: Pace = { quickMs: 5000, slowMs: 15_000, hurriedMs: 2000 };

export const deleted: Problem = {
  message: "it has been deleted",
  advice: "Create or submit it again if it is still wanted.",
};

/** An unbroken run of faults. */
export interface ApiTrouble {
  readonly fault: Fault;
  readonly count: number;
  readonly since: number;
  readonly lastAt: number;
  /** Since when every fault has been a 404, or `null` if the latest was not one. */
  readonly missingSince: number | null;
}

/** Asks the API one question again and again, and remembers how that goes. */
export class ApiPoll {
  trouble: ApiTrouble | null = null;
  /** The API has answered for this target, so a fault no longer ends the watch. */
  hasContact = false;

  readonly #services: Services;
  readonly #poller: Poller;
  readonly #stopper = new AbortController();
  #isStarted = false;

  constructor(services: Services, pace = apiPace) {
    this.#services = services;
    this.#poller = new Poller(services.clock, pace, services.policy.intervalMs);
    // Each open request listens to the signal, and Node warns of a leak from the eleventh on.
    setMaxListeners(0, this.signal);
  }

  get signal(): AbortSignal {
    return this.#stopper.signal;
  }

  /** Why the API's data is not fresh, or `null` if it is. */
  get warning(): string | null {
    return this.trouble && `Copr's API: ${this.trouble.fault.message}`;
  }

  /** What to show while there is no answer to show. */
  asking(what: string): string {
    return `asking for ${what}${this.trouble ? ` (${this.trouble.fault.message}; retrying)` : ""}`;
  }

  /** Starts polling with `ask`. Later calls do nothing. */
  start(ask: () => Promise<PollOutcome>): void {
    if (!this.#isStarted) this.#run(ask).catch(this.#services.crash);
    this.#isStarted = true;
  }

  /** The problem that ends the target, if there is one. */
  review(): Problem | null {
    const { clock, policy } = this.#services;
    const verdict = this.trouble && judgeTrouble(this.trouble, this.hasContact, policy, clock.now());
    if (verdict === "ask-now") this.hurry();
    return typeof verdict === "object" ? verdict : null;
  }

  hurry(): void {
    this.#poller.hurry();
  }

  stop(): void {
    this.#stopper.abort();
  }

  async #run(ask: () => Promise<PollOutcome>): Promise<void> {
    const { clock, policy, changed, polls } = this.#services;
    async function* poll(): AsyncGenerator<null, PollOutcome> {
      const outcome = await ask();
      yield null;
      return policy.readsOnce && outcome !== "more" ? "finished" : outcome;
    }
    polls.add(this);
    for await (const fault of this.#poller.run(poll, this.signal)) {
      this.trouble = fault && addFault(this.trouble, fault, clock.now());
      this.hasContact ||= !(fault instanceof Fault);
      changed();
    }
    polls.delete(this);
  }
}

function addFault(trouble: ApiTrouble | null, fault: Fault, now: number): ApiTrouble {
  return {
    fault,
    count: (trouble?.count ?? 0) + 1,
    since: trouble?.since ?? now - fault.waitedMs,
    lastAt: now,
    missingSince: fault instanceof NotFound ? (trouble?.missingSince ?? now) : null,
  };
}

function judgeTrouble(
  { fault, since, lastAt, missingSince }: ApiTrouble,
  hasContact: boolean,
  { patience, readsOnce }: Policy,
  now: number,
): Problem | "ask-now" | "retry" {
  if (!hasContact || readsOnce) return now - since >= patience.firstContactMs[fault.persistence] ? fault : "retry";
  if (missingSince === null || now - missingSince < patience.deletedBuildMs) return "retry";
  // The API is asked once more as the time runs out, rather than after a long backoff.
  if (lastAt - missingSince < patience.deletedBuildMs) return "ask-now";
  return deleted;
}
