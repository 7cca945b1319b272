import type { Blame, FailureKind, Stage } from "../../model/vocabulary.ts";

/**
 * Lines that speak for themselves, and are noted wherever they stand. The first of each rank counts.
 * - `exhaustion`: memory or disk ran out, which outranks the errors that it brings
 * - `test-detail`: a test runner's account of why a test failed
 * - `test`: its line that only says which
 * - `error`: what a tool prints only when it is about to fail
 */
export type StreamedRank = "exhaustion" | "test-detail" | "test" | "error";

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
  readonly nextStep: string;
}

interface Shape {
  /** The matching line, then any others that the row needs. */
  readonly sample: string;
  readonly pattern: RegExp;
  /** Lines that match this too do not count. */
  readonly unless?: RegExp;
  /** Only in these stages. With `null` among them, the row also names the first where the log shows no stage. */
  readonly stages?: readonly (Stage | null)[];
  /** The row fits only if the next line matches this. */
  readonly next?: RegExp;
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
  /** Makefiles and scripts provoke it to test for a feature, so a much later error replaces it. */
  readonly isOftenSurvived?: true;
  /** It explains a failed test that it stands beside. */
  readonly isRoot?: true;
}

interface Needled {
  /** A literal part of every matching line, of at least six bytes. Avoid what compiler commands and warnings hold. */
  readonly needle: string | readonly string[];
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
