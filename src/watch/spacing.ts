import type { Snapshot } from "../model/snapshot.ts";
import type { ChrootWatch } from "./chroot/chroot-watch.ts";
import type { Services } from "./services.ts";

const baseMs = 80;
const msPerChroot = 3;
/** With `baseMs` and a frame, this limit brings a change to the screen within a quarter of a second. */
const maxChrootsMs = 120;
/** At this rate, a table of 5,000 builds that nobody touches is reviewed every other second. */
const tableBuildsPerMs = 2.5;
const maxTableMs = 3000;
/** What has just come on screen takes several reviews to fill in, each asking for the next thing. */
const attentionMs = 3000;
const hasteFactor = 8;
const tableHasteFactor = 20;
/** Nobody reads each line of a log that streams. Among 50 chroots, two frames a second cost a fifth less than five. */
const streamingFactor = 3.5;

/** How long the next review waits after this one. */
export interface Spacing {
  readonly usualMs: number;
  /** The wait where the only news is more lines of a streaming log. */
  readonly streamingMs: number;
}

/** Chooses the wait before the next review by what a review costs, which grows with the chroots and the table. */
export function spacingAfter(
  snapshot: Snapshot,
  chroots: readonly ChrootWatch[],
  hadNews: boolean,
  { policy, onScreen }: Services,
): Spacing {
  const { builds, projects, isReady, now } = snapshot;
  const isBusy = chroots.some(({ facts }) =>
    facts.logs.some(({ state }) => state.kind === "reading" && state.share !== null),
  );
  const chrootsMs = Math.min(maxChrootsMs, chroots.length * msPerChroot);
  const tableMs = projects.length > 0 ? Math.min(maxTableMs, builds.length / tableBuildsPerMs) : 0;
  const streamingMs = baseMs + chrootsMs * streamingFactor + tableMs;
  // One short read takes several reviews, each opening the next log; nothing is drawn in between.
  if (policy.readsOnce || !isReady) {
    return { streamingMs, usualMs: (isBusy ? baseMs : 0) + chrootsMs / hasteFactor + tableMs / tableHasteFactor };
  }
  const isLookedAt = now - (onScreen()?.since ?? 0) < attentionMs;
  // News that comes just after the clock's tick is shown at once.
  const newsMs = hadNews ? baseMs * (isBusy ? 2 : 1) + chrootsMs : 0;
  return { streamingMs, usualMs: newsMs + tableMs / (isLookedAt ? tableHasteFactor : 1) };
}
