import { originOf } from "../model/failure.ts";
import { type Group, groupFailures } from "../model/groups.ts";
import { type Against, isNews } from "../model/history.ts";
import { type Build, type ChrootInBuild, failedChroots, isSource } from "../model/snapshot.ts";

/** Up to this many causes are each reported in full. */
const maxDetailedCauses = 5;

/** A report's failures, divided by how they are presented. Each list has its largest group first. */
export interface SortedFailures {
  readonly detailed: readonly Group[];
  /** The causes that several packages share. */
  readonly shared: readonly Group[];
  readonly lone: readonly Group[];
  /** The failures that no log explains. */
  readonly unexplained: readonly ChrootInBuild[];
}

/** Against a saved snapshot, only new and changed failures are described, and the others are merely counted. */
export function sortFailures(builds: readonly Build[], against: Against | null): SortedFailures {
  const isUnchanged = ({ chroot: { history } }: ChrootInBuild): boolean =>
    !!against?.isSaved && !!history && !isNews(history);
  const groups = groupFailures(
    failedChroots(builds).filter((entry) => !repeatsSourceFailure(entry) && !isUnchanged(entry)),
  );
  const areMany = groups.length > maxDetailedCauses && builds.length > 1;
  if (!areMany) return { detailed: groups, shared: [], lone: [], unexplained: [] };
  const isExplained = ({ failure }: Group): boolean => originOf(failure).status === "explained";
  const explained = groups.filter(isExplained);
  return {
    detailed: [],
    shared: explained.filter(({ packages }) => packages.length > 1),
    lone: explained.filter(({ packages }) => packages.length <= 1),
    unexplained: groups.filter((group) => !isExplained(group)).flatMap(({ members }) => members),
  };
}

export function packageNamesOf(members: readonly ChrootInBuild[]): string[] {
  return [
    ...new Set(members.map(({ build: { identity } }) => identity.package ?? `build ${identity.id ?? "?"}`)),
  ].sort();
}

function repeatsSourceFailure({ build, chroot }: ChrootInBuild): boolean {
  return chroot.failure?.status === "never-built" && build.chroots.some((other) => isSource(other) && other.failure);
}
