import type { Estimate, Source } from "../model/estimate/forecast.ts";
import type { Chroot } from "../model/snapshot.ts";
import { formatDuration, formatRoughly } from "../text/duration.ts";

const sourceWords: Readonly<Record<Source, string>> = {
  rpmeta: "(rpmeta)",
  previous: "(last build)",
  sibling: "(other chroots)",
  counter: "at this pace",
  stage: "(this stage)",
  phase: "(this phase)",
};

/** A range whose ends are closer than this factor reads better as one figure. */
const singleFigureFactor = 1.35;
const maxShownRangeFactor = 2.5;

/** Words the time left, as in `6 to 11m left at this pace`, `~20m left (last build)` or `~10s left (this phase)`. */
export function describeTimeLeft(chroot: Chroot): string | null {
  const { estimate } = chroot;
  if (!estimate) return describeOverrun(chroot);
  if (isTooWide(estimate)) return null;
  const { secondsLeft, low, high, source } = estimate;
  const isSure = high < 60 || inRoundFigures(low) === inRoundFigures(high) || high < low * singleFigureFactor;
  return `${isSure ? about(secondsLeft) : range(low, high)} left ${sourceWords[source]}`;
}

/** Words the time left briefly for a row of a list, as in `~7m left`. */
export function shortTimeLeft({ estimate }: Chroot): string | null {
  return estimate && !isTooWide(estimate) ? `${about(estimate.secondsLeft)} left` : null;
}

/** A very wide range is not shown, since nobody can plan by "40s to 6m". */
function isTooWide({ low, high }: Estimate): boolean {
  return high > Math.max(low * maxShownRangeFactor, low + 60);
}

/** Says by how much a build has overrun its prediction, which is all that can be said where there is no estimate. */
function describeOverrun(chroot: Chroot): string | null {
  const { state, isStale, elapsedSeconds, previousSeconds, predictedSeconds } = chroot;
  const over = (elapsedSeconds ?? 0) - (previousSeconds ?? predictedSeconds ?? Infinity);
  if (state !== "running" || isStale || over < 1) return null;
  return `${formatRoughly(over)} over ${sourceWords[previousSeconds === null ? "rpmeta" : "previous"]}`;
}

function about(seconds: number): string {
  return `~${inRoundFigures(seconds)}`;
}

/** Words a range, as in `6 to 11m` or `40s to 2m`. */
function range(low: number, high: number): string {
  const [from, to] = [inRoundFigures(low), inRoundFigures(high)];
  const unitOf = (text: string): string => text.replace(/^\d+/, "");
  return `${unitOf(from).length === 1 && unitOf(from) === unitOf(to) ? from.slice(0, -1) : from} to ${to}`;
}

/** Rounds a time to no finer than it can be known, so that the figure holds still on a screen. */
function inRoundFigures(seconds: number): string {
  const step = seconds < 20 ? 5 : seconds < 60 ? 10 : seconds < 3600 ? 60 : seconds < 5 * 3600 ? 600 : 3600;
  return formatDuration(Math.max(1, Math.round(seconds / step)) * step);
}
