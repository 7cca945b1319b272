import type { Fault } from "../net/fault.ts";
import { ApiPoll } from "./api-poll.ts";
import type { Services } from "./services.ts";

const maxTries = 8;
const pace = { quickMs: 1000, slowMs: 1000, hurriedMs: 1000 };

/** An optional value that is fetched beside the watch. It never changes a verdict, and delays a report only briefly. */
export class Lookup<Value> {
  value: Value | undefined;
  readonly #services: Services;
  readonly #patienceMs: number;
  readonly #poll: ApiPoll;
  #askedAt: number | null = null;
  #isOver = false;

  constructor(services: Services, patienceMs: number) {
    this.#services = services;
    this.#patienceMs = patienceMs;
    this.#poll = new ApiPoll(services, pace);
  }

  get isWorthWaitingFor(): boolean {
    return this.#askedAt !== null && !this.#isOver && this.#services.clock.now() - this.#askedAt < this.#patienceMs;
  }

  /** The fault that has kept the lookup from its value, or from its final value. */
  get fault(): Fault | undefined {
    return this.#poll.trouble?.fault;
  }

  /** Starts the lookup, or gives it up if its faults persist. `fetch` may yield a rough value before a better one. */
  pursue(fetch: (signal: AbortSignal) => AsyncIterable<Value>): void {
    this.#askedAt ??= this.#services.clock.now();
    this.#poll.start(async () => {
      for await (const value of fetch(this.#poll.signal)) {
        this.value = value;
        this.#services.changed();
      }
      this.#isOver = true;
      return "finished";
    });
    const { trouble } = this.#poll;
    if (trouble && (trouble.count >= maxTries || trouble.fault.persistence === "lasting")) this.stop();
  }

  stop(): void {
    this.#isOver = true;
    this.#poll.stop();
  }
}

/** Wraps a promise as the iterable that `pursue` takes, for a lookup that has a single value. */
export async function* only<Value>(value: Promise<Value>): AsyncGenerator<Value> {
  yield await value;
}
