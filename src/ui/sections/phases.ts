import { type Chroot, isSource } from "../../model/snapshot.ts";
import { isFinal, type WorkerPhase, workerPhases } from "../../model/vocabulary.ts";
import { describeQuiet, describeWait, formatProgress, percentOf, symbolOf } from "../../report/wording.ts";
import { formatDuration } from "../../text/duration.ts";
import { firstFitting, flow, joinLines, type StyledLine, span } from "../../text/styled.ts";
import type { Section } from "../layout.ts";
import { gaugeRow } from "./gauge.ts";

const gap = span("  ");

/** Every phase with its duration; in a single row, only the present one. */
export function phasesSection(chroot: Chroot, columns: number): Section {
  const { phases, state } = chroot;
  const attempt = phases.slice(
    Math.max(
      0,
      phases.findLastIndex(({ name }) => name === "starting"),
    ),
  );
  // A failed compile is still collected, so the last phase is not always the one that failed.
  const isBuilderFailure = chroot.failure?.logRole === "builder" || chroot.failure?.kind === "unknown";
  const decisive = (isBuilderFailure && attempt.find(({ name }) => name === "building")) || attempt.at(-1);
  const reached = attempt.map((phase): StyledLine => {
    const isDecisive = phase === decisive && state !== "succeeded";
    return [
      symbolOf(isDecisive ? state : "succeeded"),
      span(` ${phase.name} `, isDecisive ? "strong" : undefined),
      span(formatDuration(phase.seconds), isDecisive ? undefined : "dim"),
    ];
  });
  const ahead = isFinal(state)
    ? []
    : phasesAfter(chroot, attempt.at(-1)?.name).map((name): StyledLine => [span(`· ${name}`, "dim")]);

  const wait = describeWait(chroot);
  const alone: StyledLine = [
    symbolOf(state),
    span(` ${isFinal(state) ? state : chroot.phase}`, "strong"),
    span(wait ? `  ${wait}` : ""),
  ];
  const present = decisive && !wait && !isFinal(state) ? reached[attempt.indexOf(decisive)] : undefined;
  const all = wait || !decisive ? [alone] : inEvenRows([...reached, ...ahead], columns);
  const position = decisive ? [span(`  phase ${attempt.length} of ${attempt.length + ahead.length}`, "dim")] : [];
  const brief = present ? firstFitting(columns, [...present, ...position], present) : alone;
  return { least: 1, most: all.length, rank: 1, draw: (rows) => (rows < all.length ? [brief] : all) };
}

/** Where one row is too short, two halves keep their places as the phases advance, which flowing text would not. */
function inEvenRows(items: readonly StyledLine[], columns: number): StyledLine[] {
  const half = Math.ceil(items.length / 2);
  const rows = flow(items, gap, columns);
  return rows.length === 1
    ? rows
    : [items.slice(0, half), items.slice(half)].flatMap((part) => flow(part, gap, columns));
}

function phasesAfter(chroot: Chroot, present: WorkerPhase | undefined): WorkerPhase[] {
  const ahead = workerPhases.slice(present ? workerPhases.indexOf(present) + 1 : 0);
  return isSource(chroot) ? ahead.filter((name) => name !== "signing" && name !== "publishing") : ahead;
}

/** The builder's stage, with its progress where its tool reports any. */
export function stageLines(chroot: Chroot, columns: number): StyledLine[] {
  const { stage, progress } = chroot;
  const quiet = describeQuiet(chroot);
  if (!stage && !progress && !quiet) return [];
  const seconds = stage ? chroot.stageSeconds.get(stage) : undefined;
  const name: StyledLine = [
    span(stage ?? "building", "active"),
    span(seconds === undefined ? "" : ` ${formatDuration(seconds)}`),
  ];
  const label = joinLines([name, quiet ? [span(quiet, "warn")] : []], gap);
  if (!progress) return [label];
  const note = [
    span(`${percentOf(progress)}%`),
    span(progress.total === 100 ? "" : ` ${formatProgress(progress)}`, "dim"),
  ];
  return [gaugeRow({ label, share: progress.done / progress.total, note }, columns)];
}
