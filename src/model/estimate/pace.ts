import type { ChrootStatus } from "../chroot.ts";
import { type Stage, stages } from "../vocabulary.ts";
import type { Clue } from "./clue.ts";
import type { Forecast, Pace } from "./forecast.ts";
import { finishedSibling } from "./siblings.ts";
import { workedSeconds } from "./total.ts";

type Guess = Pick<Clue, "seconds" | "spread">;
type Shares = Partial<Record<Stage, { readonly share: number; readonly spread: number }>>;

/** A counter with a smaller total than this counts only the files of one module, or the steps of a helper. */
const minCounterTotal = 10;
/** Parallel make prints its percentages a little out of order. A longer step back is another run of the tool. */
const restartShare = 0.2;
/** Compiling one large file, or linking, can hold a counter still for this long. */
const longestStepMs = 120_000;
/** Writing even the smallest package takes this long. */
const minRestSeconds = 3;
/** Mock sets up the buildroot in about this time. */
const typicalSetupSeconds = 90;

/** Steps differ in size, so even a counter that was seen for nearly all of its way is off by this much. */
const counterSpread = 0.35;
const stageStartSpread = 0.3;
const siblingSpread = 0.3;

/** What is left once a stage's counter has ended, or during a stage without one, as a share of the work so far. */
const afterCounter: Shares = {
  "%build": { share: 0.25, spread: 1 },
  "%check": { share: 0.03, spread: 1 },
};
const duringStage: Shares = {
  "%install": { share: 0.2, spread: 1 },
  "%check": { share: 0.2, spread: 1 },
  files: { share: 0.03, spread: 0.8 },
};

export function followPace(pace: Pace | null, { stage, progress }: ChrootStatus, now: number): Pace | null {
  if (!stage || !afterCounter[stage] || !progress || progress.total < minCounterTotal) return null;
  const share = progress.done / progress.total;
  const isNew = pace?.stage !== stage || share < pace.share - restartShare;
  if (isNew) return { stage, first: { share, at: now }, share, movedAt: now };
  return share > pace.share ? { ...pace, share, movedAt: now } : pace;
}

/** Guesses the rest of the building phase from the stage and the counter that the builder log shows. */
export function stageClue(
  status: ChrootStatus,
  pace: Pace | null,
  now: number,
  others: readonly Forecast[],
): Clue | null {
  const { stage } = status;
  if (!stage) return null;
  const work = sinceBuildBegan(status);
  const shareOfWork = (guess: Shares[Stage], seconds: number): Guess | null =>
    guess && seconds > 0 ? { seconds: guess.share * seconds + minRestSeconds, spread: guess.spread } : null;

  const counted = pace && restOfCounter(status, pace, now);
  if (!counted) {
    const rest = shareOfWork(duringStage[stage], work);
    return rest && { source: "stage", of: "rest", ...rest };
  }
  const whole = Math.max(work, (now - pace.first.at) / 1000) + counted.seconds;
  const after = laterStages(stage, finishedSibling(status, others), whole) ?? shareOfWork(afterCounter[stage], whole);
  return { source: "counter", of: "rest", ...(after ? add(counted, after) : counted) };
}

/** Extrapolates the time until the counter ends. A counter is trusted more the further it was seen to go. */
function restOfCounter(status: ChrootStatus, { stage, first, share, movedAt }: Pace, now: number): Guess | null {
  // A counter that has stood still for longer than it ran is no guide: either it counted only a part of the stage, as
  // Cython's does, or a test hangs.
  if (now - movedAt > Math.max(movedAt - first.at, longestStepMs)) return null;
  const extrapolate = (covered: number, seconds: number, extraSpread: number): Guess[] =>
    covered > 0 && seconds > 0
      ? [
          {
            seconds: (seconds * (1 - share)) / covered,
            spread: Math.hypot(extraSpread, counterSpread / Math.sqrt(covered)),
          },
        ]
      : [];
  // A watch that joins in mid-stage has not seen the counter start, which was some time after the stage did.
  const inStage = stage === "%build" ? sinceBuildBegan(status) : (status.stageSeconds.get(stage) ?? 0);
  const guesses = [
    ...extrapolate(share - first.share, (now - first.at) / 1000, 0),
    ...extrapolate(share, inStage, stageStartSpread),
  ];
  return guesses.toSorted((a, b) => a.spread - b.spread)[0] ?? null;
}

/** The seconds since `%build` began. Where its start was not seen, all the work but the usual setup counts. */
function sinceBuildBegan(status: ChrootStatus): number {
  if (status.stageSeconds.has("%build")) return secondsFrom("%build", status);
  const worked = workedSeconds(status);
  return Math.max(worked / 2, worked - typicalSetupSeconds);
}

/** No counter tells whether an hour of tests will follow, but a chroot that was seen to finish does. */
function laterStages(stage: Stage, sibling: ChrootStatus | undefined, whole: number): Guess | null {
  const next = stages[stages.indexOf(stage) + 1];
  if (!next || !sibling?.stageSeconds.has("%build")) return null;
  const later = secondsFrom(next, sibling);
  return { seconds: (whole * later) / Math.max(1, secondsFrom("%build", sibling) - later), spread: siblingSpread };
}

function secondsFrom(stage: Stage, { stageSeconds }: ChrootStatus): number {
  return stages.slice(stages.indexOf(stage)).reduce((sum, each) => sum + (stageSeconds.get(each) ?? 0), 0);
}

function add(a: Guess, b: Guess): Guess {
  const seconds = a.seconds + b.seconds;
  return { seconds, spread: Math.hypot(a.seconds * a.spread, b.seconds * b.spread) / (seconds || 1) || b.spread };
}
