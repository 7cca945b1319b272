import type { Blame, FailureKind, Stage } from "../../model/vocabulary.ts";

/**
 * Lines that speak for themselves, and are noted wherever they stand. The first of each rank counts.
 * - `exhaustion`: memory or disk ran out, which outranks the errors that it brings
 * - `test-detail`: a test runner's account of why a test failed
 * - `test`: its line that only says which
 * - `test-total`: its count of them, which is the sum of the pattern's groups
 * - `error`: what a tool prints only when it is about to fail
 * - `lack`: names one more thing that is missing, should the cause be another such
 */
export type StreamedRank = "exhaustion" | "test-detail" | "test" | "test-total" | "error" | "lack";

/**
 * Lines that healthy builds print too. They count only shortly before a failure, so they need no needle.
 * - `clue`: says what is wrong
 * - `vague`: only says that something is
 */
export type NearbyRank = "clue" | "vague";

interface Advice {
  readonly kind: FailureKind;
  /** The package's, unless given. */
  readonly blame?: Blame;
  /**
   * A template. `$<name>` is that group of the pattern, the `subject`, or the `items` that failed, and `$<name|words>`
   * has words for where the log lacks it. What the message names as missing, or a hint, gives the advice instead.
   * It is `null` where the line alone does not tell the fix.
   */
  readonly nextStep: string | null;
  /** The remedy that is worked out from the rest of the log. `nextStep` is for where that cannot be done. */
  readonly remedy?: "package-files" | "mend-entries" | "drop-patch" | "drop-noarch" | "skip-tests";
}

interface Shape {
  /** The matching line, then any others that the row needs. */
  readonly sample: string;
  readonly pattern: RegExp;
  /** Lines that match this too do not count. */
  readonly unless?: RegExp;
  /**
   * Only in these stages. With `null` among them, the row also names the first where the log shows no stage. With
   * `null` first, its failure belongs to none.
   */
  readonly stages?: readonly (Stage | null)[];
  /** The row fits only if the next line matches this. */
  readonly next?: RegExp;
  /** The row fits only if one of the ten lines above matches this; or, for a row without a needle, below. */
  readonly beside?: RegExp;
  /** The matching line is a heading: the cause is a later line that fits one of these, the best first. */
  readonly cause?: readonly RegExp[];
  /** How many lines later that can be, if more than usual. */
  readonly reach?: number;
  /** The first group of this, in the nearest line above the cause, opens the summary: a test's or a patch's name. */
  readonly subject?: RegExp;
  /** The first later line that matches this completes the summary. */
  readonly detail?: RegExp;
  /** The lines that follow complete the summary for as long as they match this. */
  readonly continues?: RegExp;
  /** The next line, or one shortly above, that matches this helps to tell what is missing. */
  readonly mentions?: RegExp;
  /** It is a configure script's error, and its last probe began at the nearest line above that matches this. */
  readonly probe?: RegExp;
  /** It follows from an earlier failure, if the lines above show one. */
  readonly isConsequence?: true;
  /** Makefiles and scripts provoke it to test for a feature, so a much later error replaces it. */
  readonly isOftenSurvived?: true;
  /** Passing tests print such lines too, so a line of any other row of its rank replaces it. */
  readonly isTentative?: true;
  /** It explains a failed test that it stands beside. */
  readonly isRoot?: true;
}

interface Needled {
  /** A literal part of every matching line, of at least six bytes. Avoid what compiler commands and warnings hold. */
  readonly needle: string | readonly string[];
  /** The first group of this names the thing that failed. Each distinct name is a finding. */
  readonly item?: RegExp;
  /** Where that name is, if not in the line: above it, in the next line, or one in each line of a list below it. */
  readonly itemAt?: "above" | "next" | "list";
  /** A list goes on past lines that match this. */
  readonly between?: RegExp;
  /** Ties a runner's lists of failed tests to its total. */
  readonly runner?: string;
  /** One run prints several such totals, which add up. */
  readonly isPartial?: true;
}

export type StreamedSignature = Shape & Advice & Needled & { readonly rank: StreamedRank };
export type NearbySignature = Shape & Advice & { readonly rank: NearbyRank };
export type Signature = StreamedSignature | NearbySignature;

type Shared<Rank> = Advice & Pick<Shape, "stages" | "isRoot"> & { readonly rank: Rank };

/** Rows that share their rank and advice, unless they give their own. */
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
