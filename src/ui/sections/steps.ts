import { type Chroot, isSource } from "../../model/snapshot.ts";
import { isFinal, type Stage, type State, stages, workerPhases } from "../../model/vocabulary.ts";
import { describeWait, symbolOf } from "../../report/wording.ts";
import { formatDuration } from "../../text/duration.ts";
import { firstFitting, flow, type StyledLine, span } from "../../text/styled.ts";
import type { SectionName } from "./ranks.ts";
import { besideLabel, hasLabelColumn, labelled, linesSection, type Section } from "./section.ts";

/** A phase of Copr's or a stage of the builder's. */
export interface Step {
  readonly name: string;
  readonly state: State;
  readonly seconds?: number;
}

const gap = span("  ");
/** Those that nearly every package goes through, and so can be promised. */
const usualStages: readonly Stage[] = ["buildroot", "builddep", "%prep", "%build", "%install", "%check", "files"];

/** Those of the current attempt, and those that are still to come. */
export function phaseSteps(chroot: Chroot): Step[] {
  const { phases, state, failure } = chroot;
  const start = phases.findLastIndex(({ name }) => name === "starting");
  const attempt = phases.slice(Math.max(0, start));
  const last = attempt.at(-1);
  if (!last || chroot.waiting) return [];
  // A failed compile is still collected, so the last phase is not always the one that failed.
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

/** Each once, although dynamic BuildRequires go round several times. */
export function stageSteps(chroot: Chroot): Step[] {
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

export function labelOfStep({ name, state }: Step): StyledLine {
  if (state === "pending") return [span(`· ${name}`, "dim")];
  return [symbolOf(state), span(` ${name}`, state === "succeeded" ? undefined : "strong")];
}

export function timeOfStep({ state, seconds }: Step): StyledLine {
  return seconds === undefined ? [] : [span(formatDuration(seconds), state === "succeeded" ? "dim" : undefined)];
}

/** The phases in a row or two; in a single one, only the present phase. Where no step tells it, the state. */
export function phasesSection(chroot: Chroot, columns: number): Section {
  const steps = phaseSteps(chroot);
  if (steps.length > 0) return pipelineSection("phases", "Copr", steps, columns, "phase");
  const { state, phase } = chroot;
  if (state === "running" && chroot.stage) return linesSection("phases", []);
  const word = span(` ${isFinal(state) ? state : phase}`, "strong");
  return linesSection("phases", [[symbolOf(state), word, span(`  ${describeWait(chroot) ?? ""}`)]]);
}

export function stagesSection(chroot: Chroot, columns: number): Section {
  return { ...pipelineSection("stages", "rpm", stageSteps(chroot), columns, "stage"), least: 0, isAttached: true };
}

function pipelineSection(
  name: SectionName,
  label: string,
  steps: readonly Step[],
  columns: number,
  noun: string,
): Section {
  const items = steps.map((step): StyledLine => {
    const time = timeOfStep(step);
    return [...labelOfStep(step), ...(time.length > 0 ? [span(" "), ...time] : [])];
  });
  const hasLabel = hasLabelColumn(columns);
  const place = (lines: StyledLine[]): StyledLine[] => (hasLabel ? labelled(label, lines, columns) : lines);
  const all = place(inEvenRows(items, hasLabel ? besideLabel(label, columns) : columns));
  const brief = (): StyledLine[] => {
    const index = steps.findLastIndex(({ state }) => state !== "succeeded" && state !== "pending");
    const present = items.at(index) ?? [];
    const position = span(index < 0 ? "" : `  ${noun} ${index + 1} of ${steps.length}`, "dim");
    return place([firstFitting(columns, [...present, position], present)]);
  };
  return {
    name,
    least: 1,
    most: all.length,
    isIndivisible: true,
    draw: (rows) => (rows < all.length ? brief() : all),
  };
}

/** Where one row is too short, two halves keep their places as the steps advance, which flowing text would not. */
function inEvenRows(items: readonly StyledLine[], columns: number): StyledLine[] {
  const half = Math.ceil(items.length / 2);
  const rows = flow(items, gap, columns);
  const halves = [items.slice(0, half), items.slice(half)].flatMap((part) => flow(part, gap, columns));
  return rows.length > 1 && halves.length === 2 ? halves : rows;
}
