import type { ChrootStatus } from "../chroot.ts";
import type { Clue } from "./clue.ts";
import { typicalEndingSeconds } from "./ending.ts";
import type { Forecast } from "./forecast.ts";
import { isSameArch, leadersOf } from "./siblings.ts";

/**
 * Both rpmeta's and the API's durations include signing and the wait for a builder. Those take about this long when a
 * builder is at hand.
 */
const typicalOverheadSeconds = 28;

const spreads = { previous: 0.11, rpmeta: 0.45, sameArch: 0.1, otherArch: 0.4 };
/** A guess is dropped once the build has taken this many times as long, since it was evidently no guide. */
const outlastedFactor = 2;

/** The seconds spent in the current attempt's building phase. The wait for a builder and lost attempts are not work. */
export function workedSeconds({ phase, phases, elapsedSeconds }: ChrootStatus): number {
  if (phase === "starting" || phase === "allocating" || phase === "preparing") return 0;
  return phases.findLast(({ name }) => name === "building")?.seconds ?? buildingPartOf(elapsedSeconds ?? 0);
}

/** Picks the surest guess at the whole building phase. Such guesses err together, so the others would add nothing. */
export function totalClue(status: ChrootStatus, others: readonly Forecast[]): Clue | null {
  if (status.elapsedSeconds === null) return null;
  const worked = workedSeconds(status);
  const clues = [ownClue(status), ...leadersOf(status, others).map((leader) => siblingClue(status, leader))];
  return clues.reduce((best, clue) => {
    const holds = clue && worked < clue.seconds * outlastedFactor + typicalOverheadSeconds;
    return holds && clue.spread < (best?.spread ?? Infinity) ? clue : best;
  }, null);
}

/** The package's own last build had this project's options and builders, so it is preferred to rpmeta's prediction. */
function ownClue({ previousSeconds, predictedSeconds }: ChrootStatus): Clue | null {
  const [source, seconds] =
    previousSeconds === null ? (["rpmeta", predictedSeconds] as const) : (["previous", previousSeconds] as const);
  return seconds === null ? null : { source, of: "total", seconds: buildingPartOf(seconds), spread: spreads[source] };
}

function siblingClue(status: ChrootStatus, { status: leader, estimate }: Forecast): Clue | null {
  const isBuilt = leader.phase === "done" || estimate?.source === "phase";
  // A sibling whose own estimate rests on a prediction has shown nothing yet.
  const rest = estimate?.source === "counter" || estimate?.source === "stage" ? estimate : null;
  if (leader.elapsedSeconds === null || !(isBuilt || rest)) return null;
  const total = workedSeconds(leader) + Math.max(0, (rest?.secondsLeft ?? 0) - typicalEndingSeconds(leader));
  const leaderSpread = rest ? (rest.high - rest.low) / (3 * Math.max(1, total)) : 0;

  // The last builds of the two tell how much slower one builder is, and the leader how much the package has grown.
  const [own, theirs] = [status.previousSeconds, leader.previousSeconds];
  const scale = own && theirs ? buildingPartOf(own) / buildingPartOf(theirs) : null;
  const spread = scale !== null || isSameArch(status, leader) ? spreads.sameArch : spreads.otherArch;
  return { source: "sibling", of: "total", seconds: total * (scale ?? 1), spread: Math.hypot(spread, leaderSpread) };
}

function buildingPartOf(seconds: number): number {
  return Math.max(seconds / 2, seconds - typicalOverheadSeconds);
}
