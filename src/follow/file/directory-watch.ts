import { dirname, join, sep } from "node:path";
import type { FSWatcher } from "chokidar";

const watches = new Map<string, DirectoryWatch>();

/** Calls `listener` when the file at an absolute path may have changed, come or gone. Returns a function to stop. */
export function watchFile(path: string, listener: () => void): () => Promise<void> {
  const directory = dirname(path);
  const watch = watches.get(directory) ?? new DirectoryWatch(directory);
  watches.set(directory, watch);
  watch.add(path, listener);
  return async () => {
    watch.remove(path, listener);
    if (!watch.isUnused || watches.get(directory) !== watch) return;
    watches.delete(directory);
    await watch.close();
  };
}

/**
 * One watcher for all the logs in a directory. Asked for a file that is missing, as a `.gz` mostly is, chokidar
 * reads the whole directory at each change to any file in it, and does so once for each such file.
 */
class DirectoryWatch {
  readonly #listeners = new Map<string, Set<() => void>>();
  readonly #watcher: Promise<FSWatcher>;
  readonly #ready: Promise<void>;

  constructor(directory: string) {
    const inside = join(directory, sep);
    const ignored = (path: string): boolean => path !== inside && path.startsWith(inside) && !this.#listeners.has(path);
    // chokidar is loaded late, because a log that is gzipped or is read only once never needs it.
    this.#watcher = import("chokidar").then(({ watch }) =>
      watch(directory, { ignoreInitial: true, ignored })
        .on("all", (_, path) => this.#notify(path))
        .on("error", () => {}),
    );
    this.#ready = this.#watcher.then((watcher) => new Promise((resolve) => watcher.once("ready", resolve)));
  }

  get isUnused(): boolean {
    return this.#listeners.size === 0;
  }

  add(path: string, listener: () => void): void {
    this.#listeners.set(path, (this.#listeners.get(path) ?? new Set()).add(listener));
    // The listener is called once the watcher is ready, since the file may have changed after it was read.
    this.#ready.then(listener);
  }

  remove(path: string, listener: () => void): void {
    const listeners = this.#listeners.get(path);
    listeners?.delete(listener);
    if (listeners?.size === 0) this.#listeners.delete(path);
  }

  async close(): Promise<void> {
    await (await this.#watcher).close();
  }

  #notify(path: string): void {
    for (const listener of this.#listeners.get(path) ?? []) listener();
  }
}
