import type { Stage } from "../../model/vocabulary.ts";
import { showsPassedTest } from "./echoes.ts";
import type { Evidence, FailedStep } from "./evidence.ts";
import { type Finding, pinpoint } from "./finding.ts";
import { findLead, findRoot, ownOutput, type Scene } from "./leads.ts";

/** An error and the exhaustion that brought it are printed within this many lines of each other. */
const nearLines = 60;
/** A command that went on for this many lines after its last error may have survived it. */
const staleLines = 200;
const objectTarget = /\.l?o\]/;

/** The best explanation in one command's output. `endings` are what it printed last. */
export function weigh(evidence: Evidence, endings: readonly Scene[], stage: Stage | null): Finding | null {
  const scenes = evidence.failedStep === null ? endings : [sceneOf(evidence.failedStep), ...endings];
  const exhaustion = evidence.finding("exhaustion");
  const test = failedTest(evidence);
  const error = evidence.finding("error");
  if (test !== null && (error === null || outranksError(test, error, evidence, stage))) {
    return explainTest(test, stage);
  }

  const stopLine = scenes[0]?.lines.at(-1)?.number ?? null;
  if (exhaustion !== null && isCredible(exhaustion, evidence, stopLine, stage)) return exhaustion;
  if (error !== null && !isStale(error, evidence, stopLine)) return pinpoint(error) ?? error;

  const leads = scenes.flatMap((scene) => findLead(scene, stage) ?? []);
  const clue = leads.find((lead) => lead.signature?.rank === "clue");
  const best = clue ?? (stage === "%check" ? (leads[0] ?? error) : (error ?? leads[0])) ?? null;
  return best && (pinpoint(best) ?? best);
}

export function sceneOf({ echo, output, passage }: FailedStep): Scene {
  const context = passage.lines;
  if (output === "above") return { lines: context.filter(({ number }) => number <= echo.number), context };
  // After ninja's echo comes the step's command, and a closed passage ends with the next step's.
  const [, ...printed] = context.filter(({ number, text }) => number > echo.number && text !== "");
  return { lines: passage.isOpen ? printed : printed.slice(0, -1), context };
}

function failedTest(evidence: Evidence): Finding | null {
  const report = evidence.finding("report");
  const result = evidence.finding("test");
  return (report && pinpoint(report)) ?? (result && (pinpoint(result) ?? result)) ?? report;
}

/** Tests that pass print errors, and builds print what looks like a test's failure. The build tool's echo decides. */
function outranksError(test: Finding, error: Finding, { failedStep }: Evidence, stage: Stage | null): boolean {
  const echoLine = failedStep?.echo.number ?? Infinity;
  if (stage === "%check" || stage === null) return test.line.number < Math.max(echoLine, error.line.number);
  const hasErrorBrokenStep = failedStep !== null && (failedStep.output === "below" || echoLine > error.line.number);
  return test.line.number < error.line.number && !hasErrorBrokenStep;
}

function explainTest(test: Finding, stage: Stage | null): Finding {
  // A report has named the reason already; what else its test printed is no better.
  const isExplained = test.signature?.rank === "report" && test.signature.cause !== undefined;
  return findRoot(isExplained ? [test.line] : ownOutput(test), test.context, stage) ?? test;
}

/** A test may only have printed the words, so they must stand near the failure or before all else that went wrong. */
function isCredible(exhaustion: Finding, evidence: Evidence, stopLine: number | null, stage: Stage | null): boolean {
  const at = exhaustion.line.number;
  const errorLine = evidence.finding("error")?.line.number ?? null;
  const isNear = (lineNumber: number | null): boolean => lineNumber === null || Math.abs(lineNumber - at) <= nearLines;
  if (stage === "%check") {
    const isFollowedByPass = exhaustion.context.some(({ number, text }) => number >= at && showsPassedTest(text));
    return !isFollowedByPass && isNear(errorLine ?? stopLine);
  }
  return isNear(errorLine) || (at < (errorLine ?? 0) && evidence.failedStep !== null && isNear(stopLine));
}

/** An error long before the failure may have been survived, unless it is a compiler that make gave up on. */
function isStale(error: Finding, { failedStep, lastErrorLine }: Evidence, stopLine: number | null): boolean {
  if (stopLine === null || (failedStep?.output === "above" && objectTarget.test(failedStep.echo.text))) return false;
  return stopLine - Math.max(lastErrorLine, error.line.number) > staleLines;
}
