import { type Build, joinBuilds, type Snapshot } from "../../model/snapshot.ts";
import { combineStates } from "../../model/verdict.ts";
import { isFinal } from "../../model/vocabulary.ts";
import type { Choices, Filters } from "./filters.ts";
import type { TargetStatus } from "./target-watch.ts";

/** What all the targets say together. */
export function combineTargets(statuses: readonly TargetStatus[], filters: Filters): Omit<Snapshot, "now" | "label"> {
  const unplaced = statuses.flatMap((status) => status.unplaced ?? []);
  const mayGrow = ({ url, identity }: Build): boolean =>
    url === null && identity.id !== undefined && unplaced.some(({ id }) => id === undefined || id === identity.id);
  const builds = joinBuilds(statuses.flatMap((status) => status.builds ?? [])).map((build) =>
    mayGrow(build) ? { ...build, mayGrow: true } : build,
  );
  const states = builds.map(({ state }) => state);
  // That a pipe is still open is worth a word only when nothing else is left to wait for.
  const awaited = statuses.flatMap(
    (status) => status.awaited ?? (states.every(isFinal) ? (status.mayBringMore ?? []) : []),
  );
  const hasTargets = statuses.length > 0;
  return {
    state: combineStates([...states, ...awaited.map(() => "pending" as const)]),
    builds,
    projects: statuses.flatMap(({ project }) => project ?? []),
    errors: [...new Set(statuses.flatMap(({ error }) => error ?? [])), ...filters.errors(statuses.map(choicesOf))],
    awaited,
    isReady: hasTargets && statuses.every(({ isReady }) => isReady),
    isDone: hasTargets && statuses.every(({ isDone }) => isDone),
    hasPipedBuild: statuses.some(({ hasPipedBuild }) => hasPipedBuild),
  };
}

/** What a target has not named by its end, it never will. */
function choicesOf({ choices = {}, isDone }: TargetStatus): Choices {
  return isDone ? { chroots: choices.chroots ?? [], packages: choices.packages ?? [] } : choices;
}
