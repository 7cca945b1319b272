import type { StageMark } from "./builder-log.ts";
import type { Snapshot } from "./snapshot.ts";
import type { LogRole } from "./vocabulary.ts";

/** The watch, as the outputs see it. Chroots are named by their `key`. */
export interface Store {
  /** The same object until the next notification. */
  readonly snapshot: () => Snapshot;
  /** Notifies on each change and once a second. Returns the way to unsubscribe. */
  readonly subscribe: (listener: () => void) => () => void;
  /** The latest lines of whichever log is telling the story. */
  tail(key: string, count: number): string[];
  /** The logs that `openLog` can open. */
  logsOf(key: string): LogRole[];
  openLog(key: string, role: LogRole): LogPages | null;
  /**
   * The most important first. These are polled before the others, and in a large project only these are followed
   * closely. A key that stands alone has been opened, and gets all its details.
   */
  setOnScreen(keys: readonly string[]): void;
  /** Has the logs of a project's failures read, also of those that its verdict leaves out. */
  readAllFailures(projectKey: string): void;
}

export interface PagesStatus {
  readonly location: string;
  readonly lineCount: number;
  /** While the log is still being fetched: how far, 0 to 1. */
  readonly readingShare: number | null;
  readonly problem: string | null;
  readonly stages: readonly StageMark[];
  readonly causeLine: number | null;
}

/** A whole log, paged from disk. Lines count from 1. */
export interface LogPages {
  readonly status: () => PagesStatus;
  readonly subscribe: (listener: () => void) => () => void;
  /** Safe to print; empty past the end. */
  line(number: number): string;
  /** The next line from `start` on that holds `pattern`, going round at the end. */
  search(pattern: RegExp, start: number, direction: 1 | -1, signal: AbortSignal): Promise<number | null>;
  close(): void;
}
