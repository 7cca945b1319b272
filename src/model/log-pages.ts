import type { StageMark } from "./builder-log.ts";
import type { Finding } from "./cause.ts";

export type Direction = 1 | -1;

/** A range of offsets in a text. The end is excluded. */
export type Range = readonly [start: number, end: number];

/** The last lines of a large log, fetched ahead of the rest. They are numbered from the end: the last is -1. */
export interface FetchedTail {
  readonly count: number;
  /** The true line number of the tail's first line, once the reading has come that far. */
  readonly firstLine: number | null;
}

export interface PagesStatus {
  readonly location: string;
  /** The edition changes when the log starts again. Within one edition, only the last line read so far can change. */
  readonly edition: number;
  readonly lineCount: number;
  readonly byteCount: number;
  /** How much of the log has been fetched, from 0 to 1, while that is under way. */
  readonly readingShare: number | null;
  readonly ending: FetchedTail | null;
  readonly problem: string | null;
  readonly stages: readonly StageMark[];
  /** What failed in the log, the cause first. */
  readonly findings: readonly Finding[];
}

export interface Query {
  readonly pattern: RegExp;
  /** The pattern is the user's own regular expression, which can take for ever on one line. */
  readonly isRegex: boolean;
}

/** The lines that match a query. They are gathered from the top, and for as long as the log grows. */
export interface Matches {
  readonly count: number;
  readonly searchedLines: number;
  /** The line on which the expression took too long, which ended the search. */
  readonly stuckAt: number | null;
  /** Returns the nearest matching line after or before the given one. */
  step(line: number, direction: Direction): number | null;
  /** Returns a line's position among the matches, counted from 1, or `null` if the line does not match. */
  ordinalOf(line: number): number | null;
  /** Returns the parts of a line's text that are to be highlighted. */
  rangesIn(text: string): Range[];
}

/** A whole log, paged from disk. Lines count from 1. */
export interface LogPages {
  readonly status: () => PagesStatus;
  /** The listener is called for each new status, and as a search progresses. */
  readonly subscribe: (listener: () => void) => () => void;
  /** Returns a line's text, which is safe to print. Past the end of the log it is empty. */
  line(number: number): string;
  /** Starts a search, and ends any earlier one. */
  search(query: Query): Matches;
  endSearch(): void;
  close(): void;
}
