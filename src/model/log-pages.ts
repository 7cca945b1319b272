import type { StageMark } from "./builder-log.ts";
import type { Finding } from "./cause.ts";

export type Direction = 1 | -1;

/** Offsets in a text; the end is excluded. */
export type Range = readonly [start: number, end: number];

/** The last lines of a large log, fetched ahead of the rest. They are numbered from the end: the last is -1. */
export interface FetchedTail {
  readonly count: number;
  /** The true number of the first of them, once the reading has come that far. */
  readonly firstLine: number | null;
}

export interface PagesStatus {
  readonly location: string;
  /** Changes when the log starts again. Until then, only its last line can change. */
  readonly edition: number;
  readonly lineCount: number;
  readonly byteCount: number;
  /** While the log is still being fetched: how far, 0 to 1. */
  readonly readingShare: number | null;
  readonly ending: FetchedTail | null;
  readonly problem: string | null;
  readonly stages: readonly StageMark[];
  /** The cause first. */
  readonly findings: readonly Finding[];
}

export interface Query {
  readonly pattern: RegExp;
  /** It is the user's own expression, which can take for ever on one line. */
  readonly isRegex: boolean;
}

/** The lines that match a query. They are gathered from the top, and for as long as the log grows. */
export interface Matches {
  readonly count: number;
  readonly searchedLines: number;
  /** The line on which the expression took too long, which ended the search. */
  readonly stuckAt: number | null;
  /** The nearest after or before a line. */
  step(line: number, direction: Direction): number | null;
  /** Which of them a line is, from 1; `null` if it is none. */
  ordinalOf(line: number): number | null;
  /** What to highlight. */
  rangesIn(text: string): Range[];
}

/** A whole log, paged from disk. Lines count from 1. */
export interface LogPages {
  readonly status: () => PagesStatus;
  /** Tells of a new status, and of a search's progress. */
  readonly subscribe: (listener: () => void) => () => void;
  /** Safe to print; empty past the end. */
  line(number: number): string;
  /** Ends the search before it. */
  search(query: Query): Matches;
  endSearch(): void;
  close(): void;
}
