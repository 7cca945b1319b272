import { exitCodes, failsTheWatch } from "../model/exit-code.ts";
import { listedBuilds } from "../model/scope.ts";
import { allChroots, type Build, type Chroot, mainChroots, type Snapshot } from "../model/snapshot.ts";
import { isBad, isFinal, type State } from "../model/vocabulary.ts";
import { formatDuration } from "../text/duration.ts";
import { plural } from "../text/words.ts";
import { hubNotes } from "./install.ts";
import { countStates } from "./wording.ts";

export interface Verdict {
  /** The state that gives the verdict its symbol and its colour. */
  readonly state: State;
  readonly words: string;
  /** The counts that follow the verdict, as in `3 chroots: 1 failed, 2 running`. */
  readonly totals: string;
}

/** Puts into words what the exit code says. */
export function verdictOf(snapshot: Snapshot, exitCode: number): Verdict {
  const chroots = mainChroots(snapshot).map(({ chroot }) => chroot);
  const packages = new Set(snapshot.builds.flatMap(({ identity }) => identity.package ?? [])).size;
  const scope = `${packages > 1 ? `${packages} packages, ` : ""}${plural(chroots.length, "chroot")}`;
  const earlier = snapshot.earlierFailures;
  const totals = [
    earlier > 0 && `${plural(earlier, "earlier build")} failed`,
    chroots.length > 0 && `${scope}: ${describeTotals(chroots)}`,
  ]
    .filter(Boolean)
    .join(" · ");
  if (exitCode === exitCodes.failed) {
    const state = worstOf(allChroots(snapshot).map(({ chroot }) => chroot)) ?? "failed";
    return { state, words: `Verdict: ${state}`, totals };
  }
  if (exitCode === exitCodes.succeeded) {
    const state = isBad(snapshot.state) ? "succeeded" : snapshot.state;
    return { state, words: `Verdict: ${state}${state === "skipped" ? ", so nothing was built" : ""}`, totals };
  }
  if (exitCode === exitCodes.badTarget) {
    return { state: "canceled", words: `No verdict: ${plural(snapshot.errors.length, "error")}`, totals };
  }
  const words = exitCode === exitCodes.timedOut ? "No verdict: --timeout ran out" : "No verdict yet";
  return { state: isFinal(snapshot.state) ? "running" : snapshot.state, words, totals };
}

/**
 * Words a build's outcome, such as `failed` with the detail ` in %build after 3m`. As for the exit code, one failure is
 * enough while other chroots run, and an allowed failure does not count.
 */
export function describeOutcome(build: Build): { state: State; word: string; detail: string } {
  const chroots = mainChroots({ builds: [build] }).map(({ chroot }) => chroot);
  const only = chroots.length === 1 ? chroots[0] : undefined;
  const worst = worstOf(build.chroots);
  const state = worst ?? (isBad(build.state) && !only ? "succeeded" : build.state);
  const word = isFinal(state) ? state : "has no verdict yet";
  if (!only) {
    const isUnanimous = isFinal(state) && chroots.every((chroot) => chroot.state === state && !chroot.mayFail);
    return { state, word, detail: isUnanimous ? ` in ${chroots.length} chroots` : ` (${describeTotals(chroots)})` };
  }
  const stage = only.failure?.stage ? ` in ${only.failure.stage}` : "";
  const elapsed = only.elapsedSeconds === null ? "" : formatDuration(only.elapsedSeconds);
  const time = elapsed && ` ${state === "succeeded" ? "in" : "after"} ${elapsed}`;
  return { state, word, detail: `${stage}${time}${isBad(state) && !worst ? ", which is allowed" : ""}` };
}

/** Counts chroots by state and marks the allowed failures, as in `1 failed (allowed), 2 succeeded`. */
function describeTotals(chroots: readonly Chroot[]): string {
  const excused = chroots.filter((chroot) => isBad(chroot.state) && !failsTheWatch(chroot));
  return countStates(chroots)
    .map(({ state, count }) => {
      const allowed = excused.filter((chroot) => chroot.state === state).length;
      return `${count} ${state}${allowed === 0 ? "" : allowed === count ? " (allowed)" : ` (${allowed} allowed)`}`;
    })
    .join(", ");
}

/** Lists what the reader should know besides the verdict, in one sentence each. */
export function notesOf(snapshot: Snapshot): string[] {
  const { projects, awaited, chosen } = snapshot;
  const ofProjects = projects.flatMap(({ name, leftOut }) =>
    leftOut > 0 ? `This leaves out ${plural(leftOut, "failed package")} of ${name}: see --all.` : [],
  );
  return [...chosen, ...hubNotes(listedBuilds(snapshot)), ...awaited.map((what) => `Still ${what}.`), ...ofProjects];
}

function worstOf(chroots: readonly Chroot[]): State | undefined {
  const bad = chroots.filter(failsTheWatch);
  return (bad.find(({ state }) => state === "failed") ?? bad[0])?.state;
}
