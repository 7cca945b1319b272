import type { FSWatcher } from "chokidar";

/** Network file systems send no events, and inotify has limits, so the files are also looked at this often. */
const fallbackPollMs = 2000;

/** Tells when some paths may have changed. The paths need not exist. */
export class FileChanges {
  readonly #paths: string[];
  #watcher: FSWatcher | undefined;
  #changed = false;
  #wake = (): void => {};

  constructor(paths: string[]) {
    this.#paths = paths;
  }

  readonly note = (): void => {
    this.#changed = true;
    this.#wake();
  };

  async next(signal: AbortSignal): Promise<void> {
    // A log that is gzipped, or is read only once, never needs chokidar.
    this.#watcher ??= (await import("chokidar"))
      .watch(this.#paths, { ignoreInitial: true })
      .on("ready", this.note)
      .on("all", this.note)
      .on("error", () => {});
    if (!this.#changed && !signal.aborted) {
      const timer = setTimeout(this.note, fallbackPollMs);
      signal.addEventListener("abort", this.note);
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      clearTimeout(timer);
      signal.removeEventListener("abort", this.note);
    }
    this.#changed = false;
  }

  async close(): Promise<void> {
    await this.#watcher?.close();
  }
}
