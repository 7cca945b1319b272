import type { LogLine } from "../../text/log-line.ts";

/** Describes a marker: a line by which the driver, mock, rpmbuild or a build service tells where a build is. */
export interface MarkerRow<Kind> {
  readonly kind: Kind;
  readonly sample: string;
  /** A literal part of every matching line. Only lines that hold one are tried against the pattern. */
  readonly needle: string | readonly string[];
  readonly pattern: RegExp;
  /** Other programs print such a line too, so it does not prove that a file is a builder log. */
  readonly isCommon?: true;
}

/** A line that fits a marker's row. */
export interface Marker<Kind> {
  readonly kind: Kind;
  /** The named groups of the row's pattern. */
  readonly fields: Readonly<Partial<Record<string, string>>>;
  readonly line: LogLine;
}

/**
 * How well a marker fits a run, the worst first. Where a script prints another log, the run that it fits best takes it.
 * - `foreign`: the run cannot have printed it
 * - `possible`: it could have, but nothing led up to it
 * - `expected`: it is a next step of the run
 * - `proven`: it names something that only the run knows
 */
export const fitGrades = ["foreign", "possible", "expected", "proven"] as const;
export type Fit = (typeof fitGrades)[number];
