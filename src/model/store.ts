import type { LogPages } from "./log-pages.ts";
import type { Chroot, ChrootInBuild, Snapshot } from "./snapshot.ts";
import type { LogRole } from "./vocabulary.ts";

export interface Tail {
  readonly lines: readonly string[];
  /** The last lines that the log had before it started again, as it does on a new builder. */
  readonly lost: readonly string[];
}

/** The watch, as the outputs see it. */
export interface Store {
  /** Returns the current snapshot, which is the same object until the next notification. */
  readonly snapshot: () => Snapshot;
  /** Calls the listener on each change and once a second. Returns a function that unsubscribes. */
  readonly subscribe: (listener: () => void) => () => void;
  /**
   * The latest lines of a chroot's builder log while it builds or after a failure, and otherwise of its `backend.log`.
   */
  tail(key: string, count: number): Tail;
  /** The logs that `openLog` can open. */
  logsOf(chroot: Chroot): LogRole[];
  openLog(chroot: Chroot, role: LogRole): LogPages | null;
  /**
   * Says which chroots are on screen, the most important first. They are polled before the others, and in a large
   * project only they are followed closely. A list of one means that the chroot was opened, and gets all its details.
   */
  setOnScreen(chroots: readonly ChrootInBuild[]): void;
  /** Asks Copr and the logs for news, without waiting for their turn. */
  pollNow(): void;
  /** Starts reading the logs of all of a project's failures, including those that its verdict leaves out. */
  readAllFailures(projectKey: string): void;
}
