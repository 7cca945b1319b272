import type { Snapshot } from "../model/snapshot.ts";

/**
 * An output format for pipes, which turns each snapshot into the text that is due. While the output is blocked,
 * snapshots are skipped.
 */
export interface Reporter {
  update(snapshot: Snapshot): Text;
  finish(snapshot: Snapshot, exitCode: number): Text;
  /** Returns the sentences to print on standard error at the end. */
  remarks?(snapshot: Snapshot): readonly string[];
}

/** How long a first reading may take before its partial results are worth showing. */
export const firstReportAfterMs = 700;

/** A long text comes in pieces, so that it is never in memory as a whole. */
export type Text = string | Iterable<string>;
