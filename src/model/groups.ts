import { type Failure, knownFailure } from "./failure.ts";
import { describeMissing, keyFor, likenessOf } from "./likeness.ts";
import type { Build, ChrootInBuild } from "./snapshot.ts";

/** The failures that one fix would mend. */
export interface Group {
  /** The key is the same for the same cause, in every run of the program. */
  readonly key: string;
  /** What the group's failures have in common. */
  readonly summary: string;
  /** The first member's failure. */
  readonly failure: Failure;
  readonly members: readonly ChrootInBuild[];
  readonly packages: readonly string[];
}

/** Groups the failures among these chroots by cause, the largest group first. */
export function groupFailures(chroots: readonly ChrootInBuild[]): Group[] {
  const groups = new Map<string, { failure: Failure; members: ChrootInBuild[] }>();
  for (const member of chroots) {
    const { failure } = member.chroot;
    const key = groupKeyOf(member);
    if (!failure || key === null) continue;
    const group = groups.get(key) ?? { failure, members: [] };
    group.members.push(member);
    groups.set(key, group);
  }
  return [...groups]
    .map(([key, { failure, members }]) => {
      const packages = [...new Set(members.flatMap(({ build }) => build.identity.package ?? []))].sort();
      return { key, summary: commonSummary(failure, members), failure, members, packages };
    })
    .sort((a, b) => b.members.length - a.members.length);
}

/** The key of the group that a chroot's failure belongs to, or `null` for a chroot that has not failed. */
export function groupKeyOf({ build, chroot }: ChrootInBuild): string | null {
  const { failure } = chroot;
  if (!failure) return null;
  // A failure whose logs are still being read may yet turn out to be like any other.
  if (!knownFailure(chroot)) return keyInScope(failure, `${build.key} ${chroot.key}`);
  const { causeKey, holdsAcrossPackages, findingsKey } = likenessOf(failure);
  const sharedKey = holdsAcrossPackages ? causeKey : null;
  const isMendedAlike =
    sharedKey !== null && findingsKey === likenessOf(mildestWith(sharedKey, build) ?? failure).findingsKey;
  return isMendedAlike ? sharedKey : keyInScope(failure, build.identity.package ?? build.key);
}

/**
 * A key that is equal for two failures of a package that have one cause. It is `null` where a failure says too little
 * to be matched with another.
 */
export function causeKeyOf(failure: Failure): string | null {
  return likenessOf(failure).causeKey;
}

const mildestByBuild = new WeakMap<Build, ReadonlyMap<string | null, Failure>>();

/**
 * Finds the build's failure that has this cause and the fewest findings. Where chroots have one cause and differ in
 * what else failed, one fix mends only those with the fewest.
 */
function mildestWith(causeKey: string, build: Build): Failure | undefined {
  let mildest = mildestByBuild.get(build);
  if (mildest === undefined) {
    const failures = build.chroots
      .flatMap(({ failure }) => failure ?? [])
      .sort((a, b) => b.findingCount - a.findingCount);
    mildest = new Map(failures.map((failure) => [causeKeyOf(failure), failure]));
    mildestByBuild.set(build, mildest);
  }
  return mildest.get(causeKey);
}

const keysInScope = new WeakMap<Failure, { readonly scope: string; readonly key: string }>();

function keyInScope(failure: Failure, scope: string): string {
  const known = keysInScope.get(failure);
  if (known?.scope === scope) return known.key;
  const { causeKey, findingsKey } = likenessOf(failure);
  const key = keyFor(failure.kind, scope, causeKey ?? "", findingsKey);
  keysInScope.set(failure, { scope, key });
  return key;
}

function commonSummary(first: Failure, members: readonly ChrootInBuild[]): string {
  const [notFound] = first.remedy?.kind === "installed-not-found" ? first.installed : [];
  if (notFound && first.missing.length === 0) return `${notFound.name} is installed, but not found`;
  if (first.missing.length === 0) return first.gist ?? first.summary;
  return describeMissing(members.map(({ chroot }) => chroot.failure ?? first));
}
