import { resolve } from "node:path";
import { type Clock, sleep } from "../../time/clock.ts";
import { watchFile } from "./directory-watch.ts";

/** Network file systems send no events, and inotify has limits, so the files are also polled at this interval. */
const fallbackPollMs = 2000;
const earlyMs = 20;

/** Tells when some paths may have changed. The paths need not exist. */
export class FileChanges {
  readonly #paths: readonly string[];
  readonly #clock: Clock;
  #stops: (() => Promise<void>)[] | undefined;
  #change = new AbortController();

  constructor(paths: readonly string[], clock: Clock) {
    this.#paths = paths;
    this.#clock = clock;
  }

  /** Signals a change. The abort is given a reason, because otherwise each would make an error with a stack trace. */
  readonly note = (): void => this.#change.abort("changed");

  /** Waits for a change or for the next poll, and resolves to whether there was a sign of a change. */
  async next(signal: AbortSignal): Promise<boolean> {
    this.#stops ??= this.#paths.map((path) => watchFile(resolve(path), this.note));
    // All logs are polled at the same moment, so that the watch has one review to make and not one for each.
    const waitMs = fallbackPollMs - (this.#clock.steady() % fallbackPollMs);
    // A timer can fire a moment early, and a very short wait would then poll twice for one tick.
    await sleep(this.#clock, waitMs < earlyMs ? waitMs + fallbackPollMs : waitMs, signal, this.#change.signal);
    const isNoted = this.#change.signal.aborted;
    if (isNoted) this.#change = new AbortController();
    return isNoted;
  }

  async close(): Promise<void> {
    await Promise.all(this.#stops?.map((stop) => stop()) ?? []);
  }
}
