import type { ChrootStatus } from "../chroot.ts";
import { combine } from "./clue.ts";
import { endingClue, typicalEndingSeconds } from "./ending.ts";
import type { Estimate, Forecast, Pace } from "./forecast.ts";
import { followPace, stageClue } from "./pace.ts";
import { isAhead } from "./siblings.ts";
import { totalClue, workedSeconds } from "./total.ts";

/** A counter has not yet shown its pace while the ends of its range are further apart than this factor. */
const widestRange = 30;
/** A figure moves to a new one in about this share of the time that is left. */
const easingShare = 0.15;

/** `before` is the chroot's last forecast, and `others` are those of its build. See docs/time-left.md. */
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

/** The order in which a build's chroots can learn from each other: those that are ahead come first. */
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
  if (ending) return combine([ending], 0);

  const worked = workedSeconds(status);
  const total = totalClue(status, others);
  const clues = [total, stageClue(status, pace, now, others)].filter((clue) => clue !== null);
  const building = combine(clues, worked);
  if (!building) return null;
  // A builder log alone is done when it ends; only Copr has more to do.
  const rest = status.elapsedSeconds === null ? 0 : typicalEndingSeconds(status);
  const { secondsLeft, low, high, source } = building;
  const estimate = { secondsLeft: secondsLeft + rest, low: low + rest / 2, high: high + rest * 2, source };
  return !total && estimate.high > estimate.low * widestRange ? null : estimate;
}

/** The figure counts down, and drifts towards the fresh one. */
function ease(fresh: Estimate, shown: Estimate, forecast: Forecast, last: Forecast): Estimate {
  if (fresh.source === "phase") return fresh;
  const passed = Math.max(0, forecast.at - last.at) / 1000;
  // The first figures of a watch come before all its sources have answered, and are not worth holding on to.
  const age = (forecast.at - forecast.since) / 1000;
  const easingSeconds = Math.min(age / 4, easingShare * Math.sqrt(fresh.secondsLeft * shown.secondsLeft));
  const kept = easingSeconds > 0 ? Math.exp(-passed / easingSeconds) : 0;
  const blend = (old: number, next: number): number => old ** kept * next ** (1 - kept);
  const secondsLeft = blend(Math.max(1, shown.secondsLeft - passed), fresh.secondsLeft);
  const bound = (key: "low" | "high"): number =>
    secondsLeft * blend(shown[key] / shown.secondsLeft, fresh[key] / fresh.secondsLeft);
  return { secondsLeft, low: bound("low"), high: bound("high"), source: fresh.source };
}
