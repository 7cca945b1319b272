import { type Build, joinBuilds, type Snapshot } from "../../model/snapshot.ts";
import { combineStates } from "../../model/verdict.ts";
import { isFinal } from "../../model/vocabulary.ts";
import { type Filters, mergeChoices } from "./filters.ts";
import type { TargetStatus } from "./target-watch.ts";

/** What all the targets say together. */
export function combineTargets(statuses: readonly TargetStatus[], filters: Filters): Omit<Snapshot, "now" | "label"> {
  const unplaced = statuses.flatMap((status) => status.unplaced ?? []);
  // Another log may turn out to be of the same build, or the API may have all of it.
  const isApiAwaited = statuses.some(({ awaited, isReady, unplaced }) => awaited && !isReady && !unplaced);
  const mayBePart = ({ url, identity: { id } }: Build): boolean =>
    url === null &&
    id !== undefined &&
    (isApiAwaited || unplaced.some((other) => other.id === undefined || other.id === id));
  const builds =
    buildsOfSoleProject(statuses) ??
    joinBuilds(statuses.flatMap((status) => status.builds ?? [])).map((build) =>
      mayBePart(build) ? { ...build, mayBePart: true } : build,
    );
  const projects = statuses.flatMap(({ project }) => project ?? []);
  const states = builds.map(({ state }) => state);
  const earlierFailures = statuses.reduce((sum, status) => sum + (status.earlierFailures ?? 0), 0);
  if (earlierFailures > 0) states.push("failed");
  // A pipe that is still open is mentioned only when nothing else is left to wait for.
  const awaited = statuses.flatMap(
    (status) => status.awaited ?? (states.every(isFinal) ? (status.mayBringMore ?? []) : []),
  );
  const hasTargets = statuses.length > 0;
  return {
    state: combineStates([...states, ...awaited.map(() => "pending" as const)]),
    builds,
    projects,
    errors: [
      ...new Set(statuses.flatMap(({ errors }) => errors ?? [])),
      ...(filters.isEmpty ? [] : filters.errors(mergeChoices(statuses))),
    ],
    awaited,
    chosen: statuses.flatMap(({ chosen }) => chosen ?? []),
    earlierFailures,
    isReady: hasTargets && statuses.every(({ isReady }) => isReady),
    isDone: hasTargets && statuses.every(({ isDone }) => isDone),
    hasPipedBuild: statuses.some(({ hasPipedBuild }) => hasPipedBuild),
  };
}

/**
 * The builds of a project that is the only target with any. They may be thousands, and are distinct, so need no join.
 */
function buildsOfSoleProject(statuses: readonly TargetStatus[]): readonly Build[] | undefined {
  const [only, ...others] = statuses.filter(({ builds }) => builds);
  return only?.project && others.length === 0 ? only.builds : undefined;
}
