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
const sureWithin = 1.35;
const widestFactor = 2.5;

/** `6 to 11m left at this pace`, `~20m left (last build)`, `~10s left (this phase)` */
export function describeTimeLeft(chroot: Chroot): string | null {
  const { estimate } = chroot;
  if (!estimate) return describeOverrun(chroot);
  if (isTooWide(estimate)) return null;
  const { secondsLeft, low, high, source } = estimate;
  const isSure = high < 60 || inRoundFigures(low) === inRoundFigures(high) || high < low * sureWithin;
  return `${isSure ? about(secondsLeft) : range(low, high)} left ${sourceWords[source]}`;
}

/** `~7m left`, for a row of a list. */
export function shortTimeLeft({ estimate }: Chroot): string | null {
  return estimate && !isTooWide(estimate) ? `${about(estimate.secondsLeft)} left` : null;
}

/** Nobody can plan by "40s to 6m". */
function isTooWide({ low, high }: Estimate): boolean {
  return high > Math.max(low * widestFactor, low + 60);
}

/** All that can be said of a build that has left its prediction far behind, and shows nothing else. */
function describeOverrun(chroot: Chroot): string | null {
  const { state, isStale, elapsedSeconds, previousSeconds, predictedSeconds } = chroot;
  const over = (elapsedSeconds ?? 0) - (previousSeconds ?? predictedSeconds ?? Infinity);
  if (state !== "running" || isStale || over < 1) return null;
  return `${formatRoughly(over)} over ${sourceWords[previousSeconds === null ? "rpmeta" : "previous"]}`;
}

function about(seconds: number): string {
  return `~${inRoundFigures(seconds)}`;
}

/** `6 to 11m`, `40s to 2m` */
function range(low: number, high: number): string {
  const [from, to] = [inRoundFigures(low), inRoundFigures(high)];
  const unitOf = (text: string): string => text.replace(/^\d+/, "");
  return `${unitOf(from).length === 1 && unitOf(from) === unitOf(to) ? from.slice(0, -1) : from} to ${to}`;
}

/** No finer than it can be known, so that it holds still on a screen. */
function inRoundFigures(seconds: number): string {
  const step = seconds < 20 ? 5 : seconds < 60 ? 10 : seconds < 3600 ? 60 : seconds < 5 * 3600 ? 600 : 3600;
  return formatDuration(Math.max(1, Math.round(seconds / step)) * step);
}
