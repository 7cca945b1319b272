import type { LogLine } from "../../text/log-line.ts";
import type { CommandEvidence, FailedStep } from "../gather/command.ts";
import type { ScriptEvidence } from "../gather/script.ts";
import type { StageAttempt } from "../gather/stage.ts";
import type { Judgement } from "../judge/rules.ts";
import { commandOfMock } from "../judge/suspects.ts";
import { linesAbove, type Sighting } from "../sighting.ts";

/** Captures the target from the line in which make reports a failed step. */
const target = /\*\*\* \[(?:.*: )?([^\s\]]+)\]/;
const cargoQuote = "  process didn't exit successfully: `";

/**
 * Finds the innermost failed command that the log shows: a build tool's step, else the script's command, else the
 * driver's or mock's.
 */
export function failedCommand({ rule, sighting, command }: Judgement, failed: StageAttempt): string | null {
  const traced = tracedCommand(command, failed.script);
  const step = rule === "failed-test" ? null : traced.failedStep;
  return (
    (step && commandOfStep(step, sighting)) ??
    commandOfCargo(sighting) ??
    traced.text ??
    after("Running: ", linesAbove(sighting)) ??
    after(" # ", [commandOfMock(failed)?.line ?? []].flat())
  );
}

function tracedCommand(judged: CommandEvidence, script: ScriptEvidence): CommandEvidence {
  const { current, lastWork, lastRunner, hasRelayed } = script;
  const isPassedOn = hasRelayed || current.role === "dump" || current.role === "chore";
  if (judged.trace !== null && judged !== current && (isPassedOn || judged.role === "runner")) return judged;
  // If a runner reports a failed step after the last trace, the traces since its own came from its children.
  if (lastRunner !== null && current.failedStep !== null) return lastRunner;
  return /^(?:exit|return|false)\b/.test(current.text ?? "") ? lastWork : current;
}

function commandOfStep({ echo, output, passage }: FailedStep, { surroundings }: Sighting): string | null {
  if (output === "below") return wholeOf(passage.lines.find(({ number }) => number === echo.number + 1));
  const made = target.exec(echo.text)?.[1]?.split("/").at(-1);
  if (made === undefined) return null;
  const makesIt = (line: LogLine): boolean => {
    const written = / -o +(\S+)/.exec(line.whole ?? line.text)?.[1];
    return line.number < echo.number && written?.split("/").at(-1) === made;
  };
  return wholeOf([...surroundings, ...passage.lines].findLast(makesIt))?.replace(/^ *(?:libtool: \w+: +)?/, "") ?? null;
}

function wholeOf(line: LogLine | undefined): string | null {
  return line === undefined ? null : (line.whole ?? line.text);
}

function after(prefix: string, lines: readonly LogLine[]): string | null {
  return wholeOf(lines.find(({ text }) => text.startsWith(prefix)))?.slice(prefix.length) ?? null;
}

/** Cargo quotes the command of a compiler or build script that died. */
function commandOfCargo({ surroundings, line, heading = line }: Sighting): string | null {
  const quoting = surroundings.find(({ number, text }) => number >= heading.number && text.startsWith(cargoQuote));
  return (
    wholeOf(quoting)
      ?.slice(cargoQuote.length)
      .replace(/` \([^`]*$/, "") ?? null
  );
}
