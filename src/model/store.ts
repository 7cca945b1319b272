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
  /** The same object until the next notification. */
  readonly snapshot: () => Snapshot;
  /** Notifies on each change and once a second. Returns the way to unsubscribe. */
  readonly subscribe: (listener: () => void) => () => void;
  /** The latest lines of whichever log is telling the story. */
  tail(key: string, count: number): Tail;
  /** The logs that `openLog` can open. */
  logsOf(chroot: Chroot): LogRole[];
  openLog(chroot: Chroot, role: LogRole): LogPages | null;
  /**
   * The most important first. These are polled before the others, and in a large project only these are followed
   * closely. A chroot that stands alone has been opened, and gets all its details.
   */
  setOnScreen(chroots: readonly ChrootInBuild[]): void;
  /** Asks Copr and the logs for news, without waiting for their turn. */
  pollNow(): void;
  /** Has the logs of a project's failures read, also of those that its verdict leaves out. */
  readAllFailures(projectKey: string): void;
}
