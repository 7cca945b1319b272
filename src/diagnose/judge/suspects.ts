import type { Stage } from "../../model/vocabulary.ts";
import { CommandEvidence, type FailedStep } from "../gather/command.ts";
import type { LastOutput } from "../gather/passage.ts";
import type { ScriptEvidence } from "../gather/script.ts";
import type { StageAttempt } from "../gather/stage.ts";
import type { Sighting } from "../sighting.ts";
import { commandsOfMock } from "../signatures/builder.ts";
import { findNearby, lastWords } from "./nearby.ts";

/** Mock reads stdout and stderr apart, so a command's output can come this many lines before its trace. */
const raceLines = 25;

/** A command that may be to blame, with all that a rule may ask about it. */
export interface Suspect {
  readonly command: CommandEvidence;
  readonly stage: Stage | null;
  readonly timeout: Sighting | null;
  /** The number of the command's last line before the failure; `null` for a command that others ran after. */
  readonly stopLine: number | null;
  /** The lines that count only because they are close to the failure. */
  readonly nearby: () => readonly Sighting[];
  /** What is left to point at when no signature fits. Only the last suspect has this. */
  readonly lastResort?: {
    readonly failedStep: FailedStep | null;
    readonly lastWords: Sighting | null;
    readonly trace: Sighting | null;
    readonly commandOfMock: Sighting | null;
  };
}

/**
 * Lists the suspects of a failed script, the likeliest first: commands whose failure was only passed on, then the last
 * command.
 */
export function suspectsOfFailure(failed: StageAttempt, stage: Stage | null): Suspect[] {
  const { script, outputs } = failed;
  const { current } = script;
  const own = since(current.firstLine, outputs);
  const said = own.flatMap((output) => lastWords(output) ?? [])[0] ?? null;
  // ++ pkg-config --libs frob
  // Package frob was not found …
  // + LIBS=                        <- fails only by its command substitution, which has spoken before this trace
  const isAssignment = /^\+ \w+=(?:\S*|'[^']*')$/.test(current.trace?.text ?? "");
  const wider = script.hasRelayed || isAssignment ? since(script.lastWork.firstLine, outputs) : own;
  const earlier = script.earlier.filter((command) => mayBePassedOn(command, script, said === null)).reverse();
  const trace = current.trace && { signature: null, line: current.trace, surroundings: outputs[0]?.surroundings ?? [] };
  return [
    ...earlier.map((command) => suspect(command, [], failed, stage)),
    suspect(current, own, failed, stage),
    {
      ...suspect(new CommandEvidence(0), wider, failed, stage),
      lastResort: { failedStep: current.failedStep, lastWords: said, trace, commandOfMock: commandOfMock(failed) },
    },
  ];
}

/**
 * Lists the suspects of a log that merely stops. Its last lines mean nothing, so only lines that speak for themselves
 * count.
 */
export function suspectsOfStop(stopped: StageAttempt, stage: Stage | null): Suspect[] {
  return [suspect(stopped.script.current, [], stopped, stage)];
}

// ERROR: Command failed:
//  # mount -n -t tmpfs …
export function commandOfMock({ outputs }: StageAttempt): Sighting | null {
  const surroundings = outputs[0]?.surroundings ?? [];
  const line = surroundings.find((_, index) => surroundings[index - 1]?.text === "ERROR: Command failed:");
  if (!line?.text.startsWith(" # ")) return null;
  return { signature: commandsOfMock.find(({ pattern }) => pattern.test(line.text)) ?? null, line, surroundings };
}

export function outputOfStep({ echo, output, passage }: FailedStep): LastOutput {
  const surroundings = passage.lines;
  if (output === "above") return { lines: surroundings.filter(({ number }) => number <= echo.number), surroundings };
  // ninja prints the step's command after its echo, and a closed passage ends with the next step's line. Both are cut.
  const [, ...printed] = surroundings.filter(({ number, text }) => number > echo.number && text !== "");
  return { lines: passage.isOpen ? printed : printed.slice(0, -1), surroundings };
}

function suspect(
  command: CommandEvidence,
  own: readonly LastOutput[],
  { timeout }: StageAttempt,
  stage: Stage | null,
): Suspect {
  const outputs = command.failedStep === null ? own : [outputOfStep(command.failedStep), ...own];
  let found: Sighting[] | undefined;
  const nearby = (): Sighting[] => {
    found ??= outputs.flatMap((output) => findNearby(output, stage) ?? []);
    return found;
  };
  return { command, stage, timeout, stopLine: outputs[0]?.lines.at(-1)?.number ?? null, nearby };
}

/** Whether the last command, silent or not, may only be passing on this earlier one's failure. */
function mayBePassedOn(earlier: CommandEvidence, script: ScriptEvidence, isSilent: boolean): boolean {
  const { current } = script;
  // If a runner reports a failed step after the last trace, the traces since its own came from its children.
  if (earlier === script.lastRunner && current.failedStep !== null) {
    return current.sighting("error") === null || earlier.hasFailedTest;
  }
  if (earlier.isExcused || earlier.role === "dump") return false;
  const isQuiet = isSilent && !isCheck(current);
  const isCleaningUp = current.role === "dump" || (current.role === "chore" && isQuiet);
  if (earlier === script.lastWork && isCleaningUp) return true;
  // + make check || { cat test-suite.log; exit 1; }
  // + exit 1                 <- only passes the failure on, so make is to blame
  if (script.hasRelayed && (isSilent || current.role === "relay")) {
    return earlier === script.lastWork || earlier.failedStep !== null || earlier.hasFailedTest;
  }
  return isQuiet && earlier.lastErrorLine > 0 && current.firstLine - earlier.lastErrorLine <= raceLines;
}

/** Whether the command is `test -f FILE` or its like, which fail without printing anything. */
function isCheck({ trace }: CommandEvidence): boolean {
  return /^\+ (?:test|'?\[)/.test(trace?.text ?? "");
}

function since(firstLine: number, outputs: readonly LastOutput[]): LastOutput[] {
  return outputs.map((output) => ({ ...output, lines: output.lines.filter(({ number }) => number >= firstLine) }));
}
