import type { Services } from "../services.ts";
import { ApiPoll } from "./api-poll.ts";

const maxTries = 8;
const pace = { quickMs: 1000, slowMs: 1000, hurriedMs: 1000 };

/** A nicety that is fetched beside the watch. It never changes a verdict, and holds up a report only briefly. */
export class Lookup<Value> {
  value: Value | undefined;
  readonly #services: Services;
  readonly #poll: ApiPoll;
  #askedAt: number | null = null;

  constructor(services: Services) {
    this.#services = services;
    this.#poll = new ApiPoll(services, pace);
  }

  get isWorthWaitingFor(): boolean {
    const { clock, policy } = this.#services;
    if (this.#askedAt === null || this.value !== undefined || this.#poll.signal.aborted) return false;
    return clock.now() - this.#askedAt < policy.patience.lookupMs;
  }

  /** Starts it, or gives it up where its faults do not pass. */
  pursue(fetch: (signal: AbortSignal) => Promise<Value>): void {
    this.#askedAt ??= this.#services.clock.now();
    this.#poll.start(async () => {
      this.value = await fetch(this.#poll.signal);
      return "finished";
    });
    const { trouble } = this.#poll;
    if (trouble && (trouble.count >= maxTries || trouble.fault.persistence === "lasting")) this.stop();
  }

  stop(): void {
    this.#poll.stop();
  }
}
