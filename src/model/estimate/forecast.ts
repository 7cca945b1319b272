import type { ChrootStatus } from "../chroot.ts";
import type { Stage } from "../vocabulary.ts";

/** What an estimate can be based on. These words are part of the public JSON format. */
export const sources = ["rpmeta", "previous", "sibling", "counter", "stage", "phase"] as const;
export type Source = (typeof sources)[number];

/** The time to the verdict, if the build goes well. Most builds end between `low` and `high`. */
export interface Estimate {
  readonly secondsLeft: number;
  readonly low: number;
  readonly high: number;
  readonly source: Source;
}

/** A chroot's estimate at one moment, with all that is needed to work out the next one. */
export interface Forecast {
  readonly status: ChrootStatus;
  readonly estimate: Estimate | null;
  readonly pace: Pace | null;
  readonly at: number;
  /** When this attempt first had an estimate. */
  readonly since: number;
}

/** One run of a progress counter, from where it was first seen. A share is the part that is done, from 0 to 1. */
export interface Pace {
  readonly stage: Stage;
  readonly first: { readonly share: number; readonly at: number };
  readonly share: number;
  readonly movedAt: number;
}
