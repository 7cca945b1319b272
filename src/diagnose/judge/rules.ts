import type { Stage } from "../../model/vocabulary.ts";
import type { CommandEvidence } from "../gather/command.ts";
import { pinpoint, type Sighting } from "../sighting.ts";
import { showsPassedTest } from "../signatures/noise.ts";
import { findCrash, findEarlier, findRoot, lastWords, ownOutput } from "./nearby.ts";
import { outputOfStep, type Suspect } from "./suspects.ts";

/** An error and the exhaustion that brought it are printed within this many lines of each other. */
const nearLines = 60;
/** A command that went on for this many lines after its last error may have survived it. */
const staleLines = 200;
/** Among tests, an error with this many lines between it and the next belongs to another step. */
const survivedLines = 30;
const objectTarget = /\.l?o\]/;

export interface Rule {
  readonly name: string;
  readonly find: (suspect: Suspect) => Sighting | null | undefined;
}

/** The rules are tried in this order on each suspect in turn. The first line that a rule finds is the cause. */
const rules: readonly Rule[] = [
  { name: "timeout", find: ({ timeout }) => timeout },
  {
    name: "failed-test",
    find: ({ command, stage }) => {
      const test = failedTest(command);
      const error = command.sighting("error");
      return test && (error === null || outranksError(test, error, command, stage)) ? explainTest(test, stage) : null;
    },
  },
  {
    name: "exhaustion",
    find: ({ command, stopLine, stage }) => {
      const exhaustion = command.sighting("exhaustion");
      return exhaustion && isCredible(exhaustion, command, stopLine, stage) ? exhaustion : null;
    },
  },
  // Tests compile programs that are meant to fail, so in %check the error that counts is the one that stopped make.
  { name: "error-of-failed-step", find: ({ command, stage }) => (stage === "%check" ? errorOfStep(command) : null) },
  {
    name: "first-error",
    find: ({ command, stopLine, stage }) => {
      const error = command.sighting("error");
      if (error === null || isStale(error, command, stopLine, stage)) return null;
      return (error.signature?.isConsequence && findEarlier(error, stage)) || underHeading(error, command);
    },
  },
  {
    name: "nearby-clue",
    find: ({ nearby }) => pinpointed(nearby().find(({ signature }) => signature?.rank === "clue")),
  },
  { name: "crashed-step", find: ({ command }) => command.failedStep && findCrash(command.failedStep) },
  { name: "test-total", find: ({ command }) => command.sighting("test-total") },
  // Passing tests print errors too, so in %check a vague line near the failure beats an error long before it.
  { name: "vague-line-of-tests", find: ({ nearby, stage }) => (stage === "%check" ? pinpointed(nearby()[0]) : null) },
  {
    name: "distant-error",
    find: ({ command, stage }) => {
      const error = command.sighting("error");
      if (error === null) return null;
      // One test can lack a module while the next passes, under a runner that names neither.
      const isExcused = error.signature?.kind !== "dependency" && isOfPassedTest(error, command, stage);
      return isExcused ? null : pinpointed(error);
    },
  },
  { name: "vague-line", find: ({ nearby }) => pinpointed(nearby()[0]) },
  {
    name: "last-words-of-step",
    find: ({ lastResort }) => lastResort?.failedStep && lastWords(outputOfStep(lastResort.failedStep)),
  },
  { name: "last-words", find: ({ lastResort }) => lastResort?.lastWords },
  { name: "silent-command", find: ({ lastResort }) => lastResort?.trace },
  { name: "command-of-mock", find: ({ lastResort }) => lastResort?.commandOfMock },
];

export interface Judgement {
  readonly rule: string;
  readonly sighting: Sighting;
  /** The command in whose output the line was found. */
  readonly command: CommandEvidence;
}

/** Finds the line to blame for a failure, or returns `null` where no rule finds one. */
export function judge(suspects: readonly Suspect[]): Judgement | null {
  for (const suspect of suspects) {
    for (const { name, find } of rules) {
      const sighting = find(suspect);
      if (sighting) return { rule: name, sighting, command: suspect.command };
    }
  }
  return null;
}

function pinpointed(sighting: Sighting | null | undefined): Sighting | null {
  return sighting ? (pinpoint(sighting) ?? sighting) : null;
}

/**
 * Moves from a heading to the line that it introduces. That line's own signature is preferred, as it is more specific.
 */
function underHeading(error: Sighting, { lists }: CommandEvidence): Sighting {
  const cause = pinpoint(error) ?? error;
  if (cause.line === error.line) return cause;
  const listed = lists.of("error").items.find(({ sighting }) => sighting.line.number === cause.line.number);
  return listed === undefined ? cause : { ...listed.sighting, surroundings: cause.surroundings };
}

function failedTest(evidence: CommandEvidence): Sighting | null {
  const detail = evidence.sighting("test-detail");
  const result = evidence.sighting("test");
  // Mocha's count of failures is also the heading above its reports of them.
  const total = evidence.sighting("test-total");
  const account = (detail && pinpoint(detail)) ?? (total?.signature?.cause && pinpoint(total));
  return account ?? (result && (pinpoint(result) ?? result)) ?? detail;
}

function errorOfStep({ failedStep, lists }: CommandEvidence): Sighting | null {
  if (failedStep?.output !== "above") return null;
  const [first, ...later] = lists.of("error").items.map(({ sighting }) => sighting);
  const last = later.findLast(({ line }) => line.number < failedStep.echo.number);
  if (first === undefined || last === undefined || last.line.number - first.line.number <= survivedLines) return null;
  const surroundings = failedStep.passage.lines;
  return surroundings.some(({ number }) => number === last.line.number) ? { ...last, surroundings } : null;
}

/**
 * Whether a failed test is a likelier cause than an error. Passing tests print errors, and builds print what looks like
 * a test's failure, so the position of the build tool's echo decides.
 */
function outranksError(test: Sighting, error: Sighting, { failedStep }: CommandEvidence, stage: Stage | null): boolean {
  const echoLine = failedStep?.echo.number ?? Infinity;
  if (stage === "%check" || stage === null) return test.line.number < Math.max(echoLine, error.line.number);
  const hasErrorBrokenStep = failedStep !== null && (failedStep.output === "below" || echoLine > error.line.number);
  return test.line.number < error.line.number && !hasErrorBrokenStep;
}

function explainTest(test: Sighting, stage: Stage | null): Sighting {
  // Where the runner has named the reason, the rest of the test's output cannot give a better one.
  const isExplained = test.signature?.rank === "test-detail" && test.signature.cause !== undefined;
  return findRoot(isExplained ? [test.line] : ownOutput(test), test.surroundings, stage) ?? test;
}

/**
 * Whether to believe a message that memory or disk ran out. A test may only have printed the words, so they must stand
 * near the failure or before all else that went wrong.
 */
function isCredible(
  exhaustion: Sighting,
  evidence: CommandEvidence,
  stopLine: number | null,
  stage: Stage | null,
): boolean {
  const at = exhaustion.line.number;
  const errorLine = evidence.sighting("error")?.line.number ?? null;
  const isNear = (lineNumber: number | null): boolean => lineNumber === null || Math.abs(lineNumber - at) <= nearLines;
  if (stage === "%check") {
    return !isFollowedByPass(exhaustion) && isNear(errorLine ?? stopLine);
  }
  return isNear(errorLine) || (at < (errorLine ?? 0) && evidence.failedStep !== null && isNear(stopLine));
}

/**
 * Whether the build probably survived an error long before the failure. An error counts regardless if make gave up on
 * an object file.
 */
function isStale(error: Sighting, command: CommandEvidence, stopLine: number | null, stage: Stage | null): boolean {
  const { failedStep, lastErrorLine } = command;
  if (stopLine === null || (failedStep?.output === "above" && objectTarget.test(failedStep.echo.text))) return false;
  return isOfPassedTest(error, command, stage) || stopLine - Math.max(lastErrorLine, error.line.number) > staleLines;
}

function isOfPassedTest(error: Sighting, { failedStep }: CommandEvidence, stage: Stage | null): boolean {
  // Go tests packages in parallel, so one can pass between another's errors and its `[build failed]` line.
  if (failedStep?.echo.text.endsWith("[build failed]")) return false;
  return stage === "%check" && failedStep?.output !== "below" && isFollowedByPass(error, failedStep?.echo.number);
}

function isFollowedByPass({ line, surroundings }: Sighting, end = Infinity): boolean {
  return surroundings.some(({ number, text }) => number >= line.number && number < end && showsPassedTest(text));
}
