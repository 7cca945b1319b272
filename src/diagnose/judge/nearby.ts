import type { Stage } from "../../model/vocabulary.ts";
import type { LogLine } from "../../text/log-line.ts";
import type { FailedStep } from "../gather/command.ts";
import type { LastOutput } from "../gather/passage.ts";
import { linesAbove, linesBelow, type Sighting, takeWhile } from "../sighting.ts";
import { crashedSteps } from "../signatures/echoes.ts";
import { isNoise, isRoutine, showsPassedTest, showsWork } from "../signatures/noise.ts";
import type { NearbySignature } from "../signatures/signature.ts";
import { besideLines, fits, hasCompany, matches, nearbySignatures, signatures } from "../signatures/table.ts";

/** Distances from the failure are measured in lines. A line that shows the build going on counts as several. */
const maxDistance = 24;
const workDistance = 5;
const vagueHandicap = 10;
const parallelLines = 4;
const linesBeforeConsequence = 4;

const roots = signatures.filter(({ isRoot, rank }) => isRoot || rank === "exhaustion");

/** The line that best explains a failure, among those that count only when they are close to it. */
export function findNearby({ lines, surroundings }: LastOutput, stage: Stage | null): Sighting | null {
  const meaningful = lines.filter(({ text }) => !isNoise(text)).reverse();
  let best: { index: number; signature: NearbySignature; cost: number } | null = null;
  let distance = 0;
  const signatureOf = (line: LogLine): NearbySignature | undefined => {
    const near = (): LogLine[] => surroundings.filter(({ number }) => Math.abs(number - line.number) <= besideLines);
    return nearbySignatures.find((signature) => fits(signature, line.text, stage) && hasCompany(signature, near));
  };
  let isOfPassedTest = false;
  for (const [index, line] of meaningful.entries()) {
    if (distance > maxDistance) break;
    const { text } = line;
    // A runner names a test once it is over, so the lines above a passed test are that test's output.
    isOfPassedTest = stage === "%check" && (showsPassedTest(text) || (isOfPassedTest && !/\bFAIL/.test(text)));
    const signature = isOfPassedTest || isQuotedByTraceback(line, surroundings) ? undefined : signatureOf(line);
    const cost = distance + (signature?.rank === "vague" ? vagueHandicap : 0);
    if (signature !== undefined && cost <= maxDistance && cost < (best?.cost ?? Infinity)) {
      best = { index, signature, cost };
    }
    distance += distanceOf(text, signature);
  }
  if (best === null) return null;
  const { signature } = best;
  // Of consecutive lines with the same signature, the first either caused the rest or explains as much as they do.
  const run = takeWhile(
    meaningful.slice(best.index),
    (line) => signatureOf(line) === signature && !isQuotedByTraceback(line, surroundings),
  );
  const line = run.at(-1);
  return line === undefined ? null : { signature, line, surroundings };
}

/** Finds the line that went wrong just before an error that is only its consequence. */
export function findEarlier(consequence: Sighting, stage: Stage | null): Sighting | null {
  const lines = linesAbove(consequence).slice(0, linesBeforeConsequence).reverse();
  const earlier = findNearby({ lines, surroundings: consequence.surroundings }, stage);
  if (earlier?.signature?.rank !== "vague" || consequence.signature === null) return earlier;
  return { ...earlier, signature: { ...earlier.signature, kind: consequence.signature.kind } };
}

/** Recognizes a step that died of a signal, which may leave nothing but its exit status in make's echo. */
export function findCrash({ echo, passage }: FailedStep): Sighting | null {
  const signature = crashedSteps.find(({ pattern }) => matches(pattern, echo.text));
  return signature === undefined ? null : { signature, line: echo, surroundings: passage.lines };
}

/** Finds the last meaningful line before a failure, which is blamed when no signature explains the failure. */
export function lastWords({ lines, surroundings }: LastOutput): Sighting | null {
  const meaningful = lines.filter(({ text }) => !isNoise(text));
  // Parallel jobs can start between a message and the failure.
  const line =
    meaningful.slice(-parallelLines).findLast(({ text }) => !showsWork(text) && !isRoutine(text)) ?? meaningful.at(-1);
  return line === undefined ? null : { signature: null, line, surroundings };
}

/** The lines around a failed test that are about it, as far as one can tell: up to the nearest tests that passed. */
export function ownOutput(test: Sighting): LogLine[] {
  const isOwn = ({ text }: LogLine): boolean => !showsPassedTest(text) && !text.startsWith("+ ");
  return [
    test.line,
    ...takeWhile(linesBelow(test), isOwn).slice(0, 12),
    ...takeWhile(linesAbove(test), isOwn).slice(0, 6),
  ];
}

/**
 * Finds a line about missing memory, disk, network, a module or a command, of which a failed test is only a symptom.
 */
export function findRoot(
  lines: readonly LogLine[],
  surroundings: readonly LogLine[],
  stage: Stage | null,
): Sighting | null {
  for (const line of lines.filter((each) => !isQuotedByTraceback(each, surroundings))) {
    const signature = roots.find((root) => fits(root, line.text, stage));
    if (signature !== undefined) return { signature, line, surroundings };
  }
  return null;
}

//   File "setup.py", line 9, in <module>
//     raise RuntimeError("frob is required")      <- source text, which says what could be printed
function isQuotedByTraceback({ number, text }: LogLine, surroundings: readonly LogLine[]): boolean {
  const above = surroundings[number - 1 - (surroundings[0]?.number ?? 0)];
  const frame = /^( +)File ".*", line \d/.exec(above?.text ?? "");
  return frame ? text.startsWith(`${frame[1]} `) : /^ +raise [A-Z]/.test(text);
}

function distanceOf(text: string, signature: NearbySignature | undefined): number {
  if (signature !== undefined) return 0.25;
  if (showsWork(text)) return workDistance;
  return /^\s/.test(text) ? 0.25 : 1;
}
