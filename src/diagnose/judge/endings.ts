// Questions that the parser asks of a stage's evidence in order to tell how the stage has ended.
import type { LogLine } from "../../text/log-line.ts";
import type { StageEvidence } from "../gather/stage.ts";
import { isNoise } from "../signatures/noise.ts";
import { matches } from "../signatures/table.ts";
import { findNearby } from "./nearby.ts";

const linesOfComplaint = 4;
const linesOfInterruption = 120;
const interruption = /Copr timeout|\b(?:\w*[Ii]nterrupt\w*|Terminated|Killed|Hangup|SIG(?:INT|TERM|KILL))\b/;

/** Whether dnf, or another tool that mock runs, has just complained. */
export function followsError(evidence: StageEvidence, line: LogLine): boolean {
  if (!evidence.lastTry.script.current.isEmpty) return true;
  const lines = evidence.lookback.before(linesOfComplaint, line.number - linesOfComplaint * 2);
  return findNearby({ lines, surroundings: lines }, null)?.signature?.rank === "clue";
}

/** Whether the timeout stopped a script that now fails. If not, the script only printed that line and went on. */
export function wasInterrupted({ lookback, timeoutLine, hasJustTimedOut }: StageEvidence): boolean {
  const since = lookback.before(linesOfInterruption, (timeoutLine ?? 0) + 1);
  return (
    since.some(({ text }) => matches(interruption, text)) ||
    (hasJustTimedOut && since.every(({ text }) => isNoise(text)))
  );
}
