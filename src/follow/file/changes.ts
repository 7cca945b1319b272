import type { FSWatcher } from "chokidar";
import { type Clock, sleep } from "../../time/clock.ts";

/** Network file systems send no events, and inotify has limits, so the files are also looked at this often. */
const fallbackPollMs = 2000;

/** Tells when some paths may have changed. The paths need not exist. */
export class FileChanges {
  readonly #paths: readonly string[];
  readonly #clock: Clock;
  #watcher: FSWatcher | undefined;
  #change = new AbortController();

  constructor(paths: readonly string[], clock: Clock) {
    this.#paths = paths;
    this.#clock = clock;
  }

  readonly note = (): void => this.#change.abort();

  async next(signal: AbortSignal): Promise<void> {
    // A log that is gzipped, or is read only once, never needs chokidar.
    this.#watcher ??= (await import("chokidar"))
      .watch([...this.#paths], { ignoreInitial: true })
      .on("ready", this.note)
      .on("all", this.note)
      .on("error", () => {});
    await sleep(this.#clock, fallbackPollMs, signal, this.#change.signal);
    if (this.#change.signal.aborted) this.#change = new AbortController();
  }

  async close(): Promise<void> {
    await this.#watcher?.close();
  }
}
