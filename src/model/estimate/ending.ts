import type { ChrootStatus } from "../chroot.ts";
import { sourceChroot } from "../vocabulary.ts";
import type { Clue } from "./clue.ts";
import type { Forecast } from "./forecast.ts";
import { finishedSibling } from "./siblings.ts";

/**
 * The phases that follow the builder's work, with the seconds that each takes in real logs, however long the build was.
 */
const closingPhases = [
  ["collecting", 1],
  ["signing", 7],
  ["publishing", 4],
  ["finalizing", 1],
] as const;

export function typicalEndingSeconds(status: ChrootStatus): number {
  return closingPhasesOf(status).reduce((sum, [, seconds]) => sum + seconds, 0);
}

/**
 * Guesses the time left from the closing phases alone, since no prediction of the whole build matters once the builder
 * is done.
 */
export function endingClue(status: ChrootStatus, others: readonly Forecast[]): Clue | null {
  const index = closingPhasesOf(status).findIndex(([name]) => name === status.phase);
  if (index < 0) return null;
  const sibling = finishedSibling(status, others);
  const [current = 0, ...later] = closingPhasesOf(status)
    .slice(index)
    .map(([phase, seconds]) => sibling?.phases.findLast(({ name }) => name === phase)?.seconds ?? seconds);
  const spent = status.phases.at(-1)?.seconds ?? 0;
  // A phase that outlasts the usual has many packages or a busy server, and will go on in proportion.
  const rest = restOfSigning(status, spent) ?? Math.max(current - spent, spent / 2);
  const seconds = later.reduce((sum, each) => sum + each, rest);
  return { source: "phase", of: "rest", seconds, spread: 0.7 };
}

/** `backend.log` does not say how many packages there are to sign, but the builder log does, if it was read. */
function restOfSigning({ phase, signed, builtCount }: ChrootStatus, spent: number): number | null {
  const isCounted = phase === "signing" && signed.length > 0 && signed.length <= builtCount;
  return isCounted ? (spent * (builtCount - signed.length)) / signed.length : null;
}

/** A source package is neither signed nor published. */
function closingPhasesOf({ name }: ChrootStatus): readonly (typeof closingPhases)[number][] {
  return name === sourceChroot
    ? closingPhases.filter(([phase]) => phase === "collecting" || phase === "finalizing")
    : closingPhases;
}
