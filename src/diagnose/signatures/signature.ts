import type { Blame, FailureKind, Stage } from "../../model/vocabulary.ts";

/**
 * The ranks of lines that speak for themselves, and are noted wherever they stand. The first line of each rank counts.
 * - `exhaustion`: memory or disk ran out, which outranks the errors that it brings
 * - `test-detail`: a test runner's account of why a test failed
 * - `test`: a runner's line that only says which test failed
 * - `test-total`: a runner's count of failed tests, which is the sum of the pattern's groups
 * - `error`: what a tool prints only when it is about to fail
 * - `lack`: names one more missing thing, which is reported if the cause is a missing thing too
 */
export type StreamedRank = "exhaustion" | "test-detail" | "test" | "test-total" | "error" | "lack";

/**
 * The ranks of lines that healthy builds print too. These count only shortly before a failure, so they need no needle.
 * - `clue`: says what is wrong
 * - `vague`: only says that something is wrong
 */
export type NearbyRank = "clue" | "vague";

interface Advice {
  readonly kind: FailureKind;
  /** Who is at fault. The default is the package. */
  readonly blame?: Blame;
  /**
   * A template of the advice. `$<name>` is the pattern's group of that name, the `subject`, or the `items` that failed,
   * and `$<name|words>` gives fallback words. A hint, or a message that names what is missing, overrides the template.
   * It is `null` where the line alone does not tell the fix.
   */
  readonly nextStep: string | null;
  /** The remedy to work out from the rest of the log. `nextStep` is the fallback where that cannot be done. */
  readonly remedy?: "package-files" | "mend-entries" | "drop-patch" | "drop-noarch" | "skip-tests";
}

interface Shape {
  /** An example of the matching line, followed by any other lines that the row needs. */
  readonly sample: string;
  readonly pattern: RegExp;
  /** A line that also matches this pattern does not fit the row. */
  readonly unless?: RegExp;
  /**
   * The row fits only in these stages. With `null` among them, it also fits where the log shows no stage, and the
   * failure is then put in the first stage listed. With `null` first, the failure belongs to no stage.
   */
  readonly stages?: readonly (Stage | null)[];
  /** The row fits only if the next line matches this. */
  readonly next?: RegExp;
  /** The row fits only if one of the ten lines above matches this. A row without a needle looks ten lines below too. */
  readonly beside?: RegExp;
  /** The matching line is a heading: the cause is a later line that fits one of these, the best first. */
  readonly cause?: readonly RegExp[];
  /** How many lines below the heading the cause can be, where that is more than usual. */
  readonly reach?: number;
  /** Captures a test's or a patch's name from the nearest matching line above the cause. The name opens the summary. */
  readonly subject?: RegExp;
  /** The first later line that matches this completes the summary. */
  readonly detail?: RegExp;
  /** The lines that follow complete the summary for as long as they match this. */
  readonly continues?: RegExp;
  /** The next line, or one shortly above, that matches this helps to tell what is missing. */
  readonly mentions?: RegExp;
  /** Marks a configure script's error. The script's last probe began at the nearest line above that matches this. */
  readonly probe?: RegExp;
  /** The error is only the consequence of an earlier failure, if the lines above show one. */
  readonly isConsequence?: true;
  /** Makefiles and scripts provoke this error to test for a feature, so a much later error replaces it. */
  readonly isOftenSurvived?: true;
  /** Passing tests print such lines too, so a line of any other row of its rank replaces it. */
  readonly isTentative?: true;
  /** The line explains a failed test that it stands beside. */
  readonly isRoot?: true;
}

interface Needled {
  /** A literal part of every matching line, of at least six bytes. Avoid what compiler commands and warnings hold. */
  readonly needle: string | readonly string[];
  /** Captures the name of the thing that failed. Each distinct name is a finding. */
  readonly item?: RegExp;
  /**
   * Where the item's name is, if not in the line itself: above it, in the next line, or in each line of a list below.
   */
  readonly itemAt?: "above" | "next" | "list";
  /** A list of items goes on past lines that match this. */
  readonly between?: RegExp;
  /** The test runner's name, which ties its lists of failed tests to its total. */
  readonly runner?: string;
  /** One run prints several such totals, which add up. */
  readonly isPartial?: true;
}

export type StreamedSignature = Shape & Advice & Needled & { readonly rank: StreamedRank };
export type NearbySignature = Shape & Advice & { readonly rank: NearbyRank };
export type Signature = StreamedSignature | NearbySignature;

type Shared<Rank> = Advice & Pick<Shape, "stages" | "isRoot"> & { readonly rank: Rank };

/** Makes signatures from rows that share a rank and advice. A row can override the advice. */
export function streamed(
  shared: Shared<StreamedRank>,
  rows: readonly (Shape & Needled & Partial<Advice>)[],
): StreamedSignature[] {
  return rows.map((row) => ({ ...shared, ...row }));
}

export function nearby(shared: Shared<NearbyRank>, rows: readonly (Shape & Partial<Advice>)[]): NearbySignature[] {
  return rows.map((row) => ({ ...shared, ...row }));
}

export const indented = /^\s/;
export const anyLine = /\S/;
