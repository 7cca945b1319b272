import { originOf } from "../model/failure.ts";
import { type Group, groupFailures } from "../model/groups.ts";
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

export function sortFailures(builds: readonly Build[]): SortedFailures {
  const groups = groupFailures(failedChroots(builds).filter((entry) => !echoesSource(entry)));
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

export interface Side {
  readonly label: "Only here" | "In both" | "No result";
  readonly packages: readonly string[];
}

/** With `--against` a project: the packages that build there, that fail there too, and that have no result there. */
export function sidesOf(members: readonly ChrootInBuild[]): Side[] {
  const labelOf = ({ chroot: { history } }: ChrootInBuild): Side["label"] =>
    !history || history.change === "first-build"
      ? "No result"
      : history.change === "regression"
        ? "Only here"
        : "In both";
  return (["Only here", "In both", "No result"] as const)
    .map((label) => ({ label, packages: packageNamesOf(members.filter((member) => labelOf(member) === label)) }))
    .filter(({ packages }) => packages.length > 0);
}

/** `Failed packages against @team/old: 60 only here, 20 in both.` */
export function describeSides(members: readonly ChrootInBuild[], against: string): string[] {
  const counts = sidesOf(members).map(
    ({ label, packages }) =>
      `${packages.length} ${label === "No result" ? "with no result there" : label.toLowerCase()}`,
  );
  return counts.length > 0 ? [`Failed packages against ${against}: ${counts.join(", ")}.`] : [];
}

function echoesSource({ build, chroot }: ChrootInBuild): boolean {
  return chroot.failure?.status === "never-built" && build.chroots.some((other) => isSource(other) && other.failure);
}
