import type { ChrootStatus } from "../chroot.ts";
import { combineClues } from "./clue.ts";
import { endingClue, typicalEndingSeconds } from "./ending.ts";
import type { Estimate, Forecast, Pace } from "./forecast.ts";
import { followPace, stageClue } from "./pace.ts";
import { isAhead } from "./siblings.ts";
import { totalClue, workedSeconds } from "./total.ts";

/** A counter has not yet shown its pace while the ends of its range are further apart than this factor. */
const maxRangeFactor = 30;
/** The shown estimate moves to a new value in about this share of the time that is left. */
const easingShare = 0.15;

/**
 * Estimates a chroot's time left, as docs/internals/estimate.md explains. `before` is the chroot's last forecast, and
 * `others` are the forecasts of its build's chroots.
 */
export function lookAhead(
  status: ChrootStatus,
  now: number,
  before: Forecast | null,
  others: readonly Forecast[] = [],
): Forecast {
  const isSameRun = before?.status.attempt === status.attempt && before.status.startedAt === status.startedAt;
  const last = isSameRun ? before : null;
  const pace = followPace(last?.pace ?? null, status, now);
  const fresh = estimateOf(status, pace, now, others);
  const since = last?.estimate ? last.since : now;
  const forecast = { status, estimate: fresh, pace, at: now, since };
  return fresh && last?.estimate ? { ...forecast, estimate: ease(fresh, last.estimate, forecast, last) } : forecast;
}

/** Sorts the chroots that are ahead first, so that the others of their build can learn from their forecasts. */
export function byLead(a: ChrootStatus, b: ChrootStatus): number {
  return Number(isAhead(b, a)) - Number(isAhead(a, b));
}

function estimateOf(
  status: ChrootStatus,
  pace: Pace | null,
  now: number,
  others: readonly Forecast[],
): Estimate | null {
  if (status.state !== "running" || status.phase === "importing" || status.isStale || status.ssh?.isKept) return null;
  const ending = endingClue(status, others);
  if (ending) return combineClues([ending], 0);

  const worked = workedSeconds(status);
  const total = totalClue(status, others);
  const clues = [total, stageClue(status, pace, now, others)].filter((clue) => clue !== null);
  const building = combineClues(clues, worked);
  if (!building) return null;
  // A builder log alone is done when it ends; only Copr has more to do.
  const endingSeconds = status.elapsedSeconds === null ? 0 : typicalEndingSeconds(status);
  const { secondsLeft, low, high, source } = building;
  const estimate = {
    secondsLeft: secondsLeft + endingSeconds,
    low: low + endingSeconds / 2,
    high: high + endingSeconds * 2,
    source,
  };
  return !total && estimate.high > estimate.low * maxRangeFactor ? null : estimate;
}

/** Lets the shown estimate count down and drift towards the fresh one, so that it does not jump. */
function ease(fresh: Estimate, shown: Estimate, forecast: Forecast, last: Forecast): Estimate {
  if (fresh.source === "phase") return fresh;
  const passedSeconds = Math.max(0, forecast.at - last.at) / 1000;
  // The first figures of a watch come before all its sources have answered, and are not worth holding on to.
  const ageSeconds = (forecast.at - forecast.since) / 1000;
  const easingSeconds = Math.min(ageSeconds / 4, easingShare * Math.sqrt(fresh.secondsLeft * shown.secondsLeft));
  const oldWeight = easingSeconds > 0 ? Math.exp(-passedSeconds / easingSeconds) : 0;
  const blend = (old: number, next: number): number => old ** oldWeight * next ** (1 - oldWeight);
  const secondsLeft = blend(Math.max(1, shown.secondsLeft - passedSeconds), fresh.secondsLeft);
  const bound = (key: "low" | "high"): number =>
    secondsLeft * blend(shown[key] / shown.secondsLeft, fresh[key] / fresh.secondsLeft);
  return { secondsLeft, low: bound("low"), high: bound("high"), source: fresh.source };
}
