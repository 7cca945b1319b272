import type { ChrootStatus } from "../chroot.ts";
import type { Stage } from "../vocabulary.ts";

/** Words of the public JSON format. */
export const sources = ["rpmeta", "previous", "sibling", "counter", "stage", "phase"] as const;
export type Source = (typeof sources)[number];

/** The time to the verdict, if the build goes well. Most builds end between `low` and `high`. */
export interface Estimate {
  readonly secondsLeft: number;
  readonly low: number;
  readonly high: number;
  readonly source: Source;
}

/** What is made of a chroot at one moment, and all that the next moment needs to know of this one. */
export interface Forecast {
  readonly status: ChrootStatus;
  readonly estimate: Estimate | null;
  readonly pace: Pace | null;
  readonly at: number;
  /** When this attempt first had an estimate. */
  readonly since: number;
}

/** One run of a counter, from where it was first seen. Shares are from 0 to 1. */
export interface Pace {
  readonly stage: Stage;
  readonly first: { readonly share: number; readonly at: number };
  readonly share: number;
  readonly movedAt: number;
}
