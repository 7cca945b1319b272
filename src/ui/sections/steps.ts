import { type Chroot, isSource } from "../../model/snapshot.ts";
import { isFinal, type Stage, type State, stages, workerPhases } from "../../model/vocabulary.ts";
import { describeWait, symbolOf } from "../../report/wording.ts";
import { formatDuration } from "../../text/duration.ts";
import { firstFitting, joinLines, type StyledLine, span } from "../../text/styled.ts";
import { linesSection, type Section } from "./section.ts";

/** A phase of Copr's or a stage of the builder's. */
interface Step {
  readonly name: string;
  readonly state: State;
  readonly seconds?: number;
}

const gap = span("  ");
/** Nearly every package goes through these stages, so they can be shown before they start. */
const usualStages: readonly Stage[] = ["builddep", "%prep", "%build", "%install", "%check", "files"];
const mainSteps: ReadonlySet<string> = new Set(["allocating", "building", "signing", "publishing", ...usualStages]);
/** A step outside `mainSteps` is shown only while it runs, where it failed, or once it has taken this long. */
const notableSeconds = 60;

/** Lists the phases of the current attempt, and the phases that are still to come. */
function phaseSteps(chroot: Chroot): Step[] {
  const { phases, state, failure } = chroot;
  const start = phases.findLastIndex(({ name }) => name === "starting");
  const attempt = phases.slice(Math.max(0, start));
  const last = attempt.at(-1);
  if (!last || chroot.waiting) return [];
  // Copr still collects the results of a failed compile, so the last phase is not always the one that failed.
  const isBuilderFailure = failure?.logRole === "builder" || failure?.kind === "unknown" || failure?.stage != null;
  const decisive = (isBuilderFailure && isFinal(state) && attempt.find(({ name }) => name === "building")) || last;
  const ahead = workerPhases
    .slice(isFinal(state) ? workerPhases.length : workerPhases.indexOf(last.name) + 1)
    .filter((name) => !isSource(chroot) || (name !== "signing" && name !== "publishing"));
  return [
    ...attempt.map((phase): Step => ({ ...phase, state: phase === decisive ? state : "succeeded" })),
    ...ahead.map((name): Step => ({ name, state: "pending" })),
  ];
}

/** Lists the stages reached and those still to come, each once, although dynamic BuildRequires repeat some stages. */
function stageSteps(chroot: Chroot): Step[] {
  const { stage, failure, state, stageSeconds } = chroot;
  const reached = stages.filter((name) => chroot.stages.some((mark) => mark.stage === name));
  const furthest = reached.at(-1);
  if (!furthest) return [];
  const failed = failure?.stage;
  const stopped = state === "canceled" ? chroot.stages.at(-1)?.stage : undefined;
  const stateOf = (name: Stage): State =>
    name === failed ? "failed" : name === stage || name === stopped ? state : "succeeded";
  const goesOn = chroot.phase === "building" && !failure && !isSource(chroot);
  const ahead = goesOn ? usualStages.filter((name) => stages.indexOf(name) > stages.indexOf(furthest)) : [];
  return [
    ...reached.map((name): Step => ({ name, state: stateOf(name), seconds: stageSeconds.get(name) })),
    ...ahead.map((name): Step => ({ name, state: "pending" })),
  ];
}

function isNotable({ name, state, seconds = 0 }: Step): boolean {
  return mainSteps.has(name) || (state !== "succeeded" && state !== "pending") || seconds >= notableSeconds;
}

function drawStep({ name, state, seconds }: Step, withTime: boolean): StyledLine {
  if (state === "pending") return [span(`· ${name}`, "dim")];
  const isOver = state === "succeeded";
  const time = seconds === undefined || (isOver && !withTime) ? "" : ` ${formatDuration(seconds)}`;
  return [symbolOf(state), span(` ${name}`, isOver ? undefined : "strong"), span(time, isOver ? "dim" : undefined)];
}

/** Shows the phases in one row. Where no step tells how the chroot stands, the row shows the chroot's state. */
export function phasesSection(chroot: Chroot, columns: number): Section {
  const steps = phaseSteps(chroot);
  if (steps.length > 0) return linesSection("phases", [pipeline(steps, columns)]);
  const { state, phase } = chroot;
  if (state === "running" && chroot.stage) return linesSection("phases", []);
  const word = span(` ${isFinal(state) ? state : phase}`, "strong");
  return linesSection("phases", [[symbolOf(state), word, span(`  ${describeWait(chroot) ?? ""}`)]]);
}

/**
 * Shows the stages in one row. Without a progress counter no other row names the current stage, so this section then
 * takes the rank of the progress row.
 */
export function stagesSection(chroot: Chroot, columns: number): Section {
  const steps = stageSteps(chroot);
  const isNeeded = chroot.stage !== null && chroot.progress === null;
  return linesSection(isNeeded ? "progress" : "stages", steps.length > 0 ? [pipeline(steps, columns)] : [], {
    least: Number(isNeeded),
    isAttached: true,
  });
}

/**
 * Draws steps in one row. As room runs out, it drops the times of past steps, then the past steps, then those to come.
 */
function pipeline(all: readonly Step[], columns: number): StyledLine {
  const steps = all.filter(isNotable);
  const currentIndex = steps.findIndex(({ state }) => state !== "succeeded");
  const rowOf = (some: readonly Step[], withTimes: boolean): StyledLine =>
    joinLines(
      some.map((step) => drawStep(step, withTimes)),
      gap,
    );
  const rest = steps.slice(currentIndex);
  const shorter = rest.map((_, dropped) => rowOf(rest.slice(0, rest.length - dropped), true));
  return firstFitting(columns, rowOf(steps, true), rowOf(steps, false), ...shorter);
}
