import { originOf } from "../model/failure.ts";
import { type Group, groupFailures } from "../model/groups.ts";
import { type Against, isNews } from "../model/history.ts";
import { type Build, type ChrootInBuild, failedChroots, isSource } from "../model/snapshot.ts";

/** Up to this many causes are each told in full. */
const maxDetailedCauses = 5;

/** The failures of a report, sorted by how it tells them. Each list has its largest group first. */
export interface SortedFailures {
  readonly detailed: readonly Group[];
  /** Causes that several packages have. */
  readonly shared: readonly Group[];
  readonly lone: readonly Group[];
  /** Failures of which no log tells anything. */
  readonly unexplained: readonly ChrootInBuild[];
}

/** Against a saved snapshot only the news is told, and the other failures are merely counted. */
export function sortFailures(builds: readonly Build[], against: Against | null): SortedFailures {
  const isOld = ({ chroot: { history } }: ChrootInBuild): boolean =>
    !!against?.isSaved && !!history && !isNews(history);
  const groups = groupFailures(failedChroots(builds).filter((entry) => !echoesSource(entry) && !isOld(entry)));
  const areMany = groups.length > maxDetailedCauses && builds.length > 1;
  if (!areMany) return { detailed: groups, shared: [], lone: [], unexplained: [] };
  const isTold = ({ failure }: Group): boolean => originOf(failure).status === "explained";
  const told = groups.filter(isTold);
  return {
    detailed: [],
    shared: told.filter(({ packages }) => packages.length > 1),
    lone: told.filter(({ packages }) => packages.length <= 1),
    unexplained: groups.filter((group) => !isTold(group)).flatMap(({ members }) => members),
  };
}

export function packageNamesOf(members: readonly ChrootInBuild[]): string[] {
  return [
    ...new Set(members.map(({ build: { identity } }) => identity.package ?? `build ${identity.id ?? "?"}`)),
  ].sort();
}

function echoesSource({ build, chroot }: ChrootInBuild): boolean {
  return chroot.failure?.status === "never-built" && build.chroots.some((other) => isSource(other) && other.failure);
}
