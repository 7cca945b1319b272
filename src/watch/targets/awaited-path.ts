import type { ChrootWatch } from "../chroot/chroot-watch.ts";
import type { TargetStatus, TargetWatch } from "./target-watch.ts";

/**
 * Under `--wait`, `results/` can be an owner or a directory that is still to come, and `results_NAME` may have no build
 * below it yet. This class watches such a target as it was first understood, until that watch has a build. If logs
 * appear on disk before then, it switches to them.
 */
export class AwaitedPath implements TargetWatch {
  #watch: TargetWatch;
  #openLogs: (() => TargetWatch | null) | null;

  constructor(firstReading: TargetWatch, openLogs: () => TargetWatch | null) {
    this.#watch = firstReading;
    this.#openLogs = openLogs;
  }

  get chroots(): readonly ChrootWatch[] {
    return this.#watch.chroots;
  }

  get size(): number {
    return this.#watch.size;
  }

  review(isOneOfMany: boolean): void {
    const logs = this.#openLogs?.();
    if (logs) {
      this.#watch.stop();
      this.#watch = logs;
    }
    this.#watch.review(isOneOfMany);
    if (logs || (this.#openLogs && !this.#watch.status().awaited)) this.#openLogs = null;
  }

  status(): TargetStatus {
    return this.#watch.status();
  }

  stop(): void {
    this.#watch.stop();
  }

  readAllFailures(projectKey: string): void {
    this.#watch.readAllFailures?.(projectKey);
  }
}
