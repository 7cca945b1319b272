import type { Snapshot } from "../model/snapshot.ts";
import type { ChrootWatch } from "./chroot/chroot-watch.ts";
import type { Policy } from "./policy.ts";

const baseMs = 80;
const msPerChroot = 3;
/** With the base and a frame, this keeps a change within a quarter of a second of the screen. */
const mostForChrootsMs = 120;
const tableBuildsPerMs = 12;

/** How long the next review waits after this one, by what a review costs. */
export function spacingAfter(
  snapshot: Snapshot,
  chroots: readonly ChrootWatch[],
  hadNews: boolean,
  policy: Policy,
): number {
  // News that comes just after the clock's tick is shown at once.
  if (!hadNews) return 0;
  const isBusy = chroots.some(({ facts }) =>
    facts.logs.some(({ state }) => state.kind === "reading" && state.share !== null),
  );
  const tableMs = snapshot.projects.length > 0 ? snapshot.builds.length / tableBuildsPerMs : 0;
  const workMs = Math.min(mostForChrootsMs, chroots.length * msPerChroot);
  // One short read takes several reviews, each opening the next log; nothing is drawn in between.
  const isHasty = policy.readsOnce || !snapshot.isReady;
  return (isBusy ? baseMs : 0) + (isHasty ? workMs / msPerChroot + tableMs / 8 : baseMs + workMs + tableMs);
}
