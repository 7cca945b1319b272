import type { StageMark } from "./builder-log.ts";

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
