import type { ChrootStatus } from "./chroot.ts";
import type { Estimate } from "./estimate/forecast.ts";
import type { Against, History } from "./history.ts";
import { type Identity, mergeIdentities } from "./identity.ts";
import type { Submission } from "./rebuild/resubmission.ts";
import type { SignedPackage } from "./signed-package.ts";
import { stateOfBuild } from "./verdict.ts";
import { isBad, isFinal, type State, sourceChroot } from "./vocabulary.ts";

export interface Chroot extends ChrootStatus {
  /** The key identifies the chroot to the store, and stays the same for the whole watch. */
  readonly key: string;
  /** Nothing more will be read: the verdict and its cause are complete, or will never come. */
  readonly isSettled: boolean;
  /** The chroot's `backend.log` has been asked for, and has not answered yet. */
  readonly awaitsLog: boolean;
  /** `--allow-fail` covers this chroot. */
  readonly mayFail: boolean;
  /** How much of a large log has been read, from 0 to 1, while that is under way. */
  readonly readingShare: number | null;
  /** Why the data is not fresh. */
  readonly trouble: string | null;
  /** The directory or URL of the chroot's logs. */
  readonly location: string | null;
  /**
   * The key of the chroot whose watch reads the file, where this chroot is an earlier task of a file that holds
   * several.
   */
  readonly fileKey?: string;
  /**
   * The time left, which is estimated only for a chroot that is fully watched, and where there is something to go by.
   */
  readonly estimate?: Estimate | null;
  /** How a failure compares with earlier builds, once that has been looked up. */
  readonly history?: History;
  /** The history is being looked up, and is worth the few seconds that this may take. */
  readonly awaitsHistory?: boolean;
  /** The spec is being fetched, to make the patch for the chroot's failure. */
  readonly awaitsPatch?: boolean;
  /** The chroot has succeeded here, and had failed in what `--against` names. */
  readonly isFixed?: boolean;
}

export interface Published {
  readonly packages: readonly Pick<SignedPackage, "name" | "arch">[];
  readonly hasManualRepository: boolean;
}

export interface Build {
  readonly key: string;
  readonly identity: Identity;
  readonly url: string | null;
  readonly state: State;
  /** The build's chroots, with the source build first. */
  readonly chroots: readonly Chroot[];
  /** The build may have more chroots than are listed here, so `state` need not be that of the whole build. */
  readonly mayBePart?: boolean;
  /** What the API knows of the build's results. It is asked only where the logs that list them are gone. */
  readonly published?: Published;
  /** The URL of the build's source package, while Copr keeps that. It is known only for a build that has failed. */
  readonly sourceUrl?: string;
  /**
   * How the build was submitted, or why that is not known. Copr is asked only where the build may be submitted again.
   */
  readonly submission?: Submission | { readonly fault: string };
}

/** One package of a project's table. It is the same object for as long as nothing in it changes. */
export interface PackageRow {
  /** The package's name, or `build 9000123` for a build whose package is not known. */
  readonly name: string;
  /** The package's latest build in each chroot. A build that has no chroots yet is shown by its source stage. */
  readonly cells: readonly ChrootInBuild[];
}

/** A watched project. The builds that its verdict covers are in the snapshot's `builds`. */
export interface Project {
  /** The key identifies the project to the store. */
  readonly key: string;
  /** The name is `owner/project`, which may have a directory's suffix such as `:pr:7`. */
  readonly name: string;
  readonly url: string;
  /** The verdict covers the whole table, as `--all` asks. */
  readonly coversAll: boolean;
  /** All rows of the table that pass the filters, sorted by name, whether or not the verdict covers them. */
  readonly rows: readonly PackageRow[];
  /** The sorted names of the chroots that are the table's columns. */
  readonly chrootNames: readonly string[];
  /** Builds that newer ones have replaced in the table during the watch. Only the hooks are told of them. */
  readonly overtaken: readonly Build[];
  /** How many packages have a failure in the table that the verdict leaves out. */
  readonly leftOut: number;
  /** How many failed chroots wait for their logs to be read. */
  readonly unread: number;
  /** What `--against` names, with which each failure's `history` compares. */
  readonly against: Against | null;
  readonly updatedAt: number;
  /** Why the table is not fresh. */
  readonly trouble: string | null;
}

/** Everything that any output shows, at one moment. */
export interface Snapshot {
  readonly now: number;
  readonly state: State;
  readonly builds: readonly Build[];
  readonly projects: readonly Project[];
  /** What is wrong with each bad target, in one sentence each. */
  readonly errors: readonly string[];
  /** What is awaited where there is no build to show yet. */
  readonly awaited: readonly string[];
  /** What was chosen for each target that had to be searched for, in one sentence each. */
  readonly chosen: readonly string[];
  /** How many failed builds have left `builds` under `--stay`. They still count. */
  readonly earlierFailures: number;
  /** Every target has been read once. */
  readonly isReady: boolean;
  /** The watch is over, and nothing more will happen. */
  readonly isDone: boolean;
  /** A local build writes into our pipe, and dies if we stop reading. */
  readonly hasPipedBuild: boolean;
  /** The label marks a watch that shows no live build. */
  readonly label: "demo" | "replay" | null;
}

export interface ChrootInBuild {
  readonly build: Build;
  readonly chroot: Chroot;
}

export function allChroots({ builds }: Pick<Snapshot, "builds">): ChrootInBuild[] {
  return builds.flatMap((build) => build.chroots.map((chroot) => ({ build, chroot })));
}

/** Makes a chroot that is not followed, since everything about it is already known. */
export function settledChroot(status: ChrootStatus, key: string): Chroot {
  const flags = { isSettled: true, awaitsLog: false, mayFail: false };
  return { key, readingShare: null, trouble: null, location: null, ...flags, ...status };
}

export function againstOf({ projects }: Pick<Snapshot, "projects">): Against | null {
  return projects.find(({ against }) => against)?.against ?? null;
}

export function failedChroots(builds: readonly Build[]): ChrootInBuild[] {
  return builds.flatMap((build) => build.chroots.flatMap((chroot) => (chroot.failure ? { build, chroot } : [])));
}

export function fixedChroots(builds: readonly Build[]): ChrootInBuild[] {
  return builds.flatMap((build) => build.chroots.flatMap((chroot) => (chroot.isFixed ? { build, chroot } : [])));
}

export function isSource({ name }: ChrootStatus): boolean {
  return name === sourceChroot;
}

/** Whether a person would count this chroot. A source build that went well is only the way to the real chroots. */
export function isMain({ build, chroot }: ChrootInBuild): boolean {
  return !isSource(chroot) || build.chroots.length === 1 || !isFinal(chroot.state) || isBad(chroot.state);
}

export function mainChroots(snapshot: Pick<Snapshot, "builds">): ChrootInBuild[] {
  return allChroots(snapshot).filter(isMain);
}

/**
 * Merges duplicates, so that a build is shown once whichever targets lead to it: its id, its project, or its logs one
 * by one.
 */
export function joinBuilds(builds: readonly Build[]): Build[] {
  const fromApi = new Map(builds.flatMap((build) => (build.url === null ? [] : [[build.identity.id, build]])));
  const joined = new Map<string, Build>();
  for (const build of builds) {
    const { id, owner, project } = build.identity;
    const apiBuild = fromApi.get(id);
    const apiUrl = apiBuild && (owner ?? apiBuild.identity.owner) === apiBuild.identity.owner ? apiBuild.url : null;
    const name = build.url ?? apiUrl ?? (id === undefined ? build.key : `${id} ${owner}/${project}`);
    const first = joined.get(name);
    joined.set(name, first ? join(first, build) : build);
  }
  return [...joined.values()];
}

/**
 * Merges two accounts of a build. Where both have a chroot, the account from the API wins, and if both are from the
 * API, the one with more chroots.
 */
function join(one: Build, other: Build): Build {
  const rankOf = ({ url, chroots }: Build): number => (url === null ? 0 : chroots.length);
  const [first, second] = rankOf(other) > rankOf(one) ? [other, one] : [one, other];
  const added = second.chroots.filter(
    ({ name }) => first.url === null || !first.chroots.some((own) => own.name === name),
  );
  const chroots = [...first.chroots, ...added].sort((a, b) => Number(isSource(b)) - Number(isSource(a)));
  return {
    ...first,
    identity: mergeIdentities(second.identity, first.identity),
    state: stateOfBuild(chroots),
    chroots,
  };
}
