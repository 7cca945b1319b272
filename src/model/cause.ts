import type { Blame, FailureKind, Stage } from "./vocabulary.ts";

export const maxExcerptLines = 20;

/** Why a chroot failed, as one log tells it. All its text is safe to print. */
export interface Cause {
  readonly kind: FailureKind;
  readonly stage: Stage | null;
  /** One line, in the tool's own words, without the build directory in its paths. */
  readonly summary: string;
  /** 1-based, as `sed -n` counts; `null` where no line can be named. */
  readonly line: number | null;
  /** Consecutive lines of the log that hold the cause. */
  readonly excerpt: readonly string[];
  /** The line number of the first of them. */
  readonly excerptLine: number | null;
  readonly blame: Blame;
  /** What to do about it, as a sentence. */
  readonly nextStep: string;
  /** The name of the rule that picked the line in a builder log. */
  readonly rule?: string;
}
