import type { ChrootStatus } from "./chroot.ts";
import type { Estimate } from "./estimate/forecast.ts";
import type { Against, History } from "./history.ts";
import { type Identity, mergeIdentities } from "./identity.ts";
import type { Submission } from "./rebuild/resubmission.ts";
import type { SignedPackage } from "./signed-package.ts";
import { stateOfBuild } from "./verdict.ts";
import { isBad, isFinal, type State, sourceChroot } from "./vocabulary.ts";

export interface Chroot extends ChrootStatus {
  /** Names it to the store, and stays the same for the whole watch. */
  readonly key: string;
  /** Nothing more will be read: the verdict and its cause are complete, or will never come. */
  readonly isSettled: boolean;
  /** Its `backend.log` has been asked for, and has not answered yet. */
  readonly awaitsLog: boolean;
  /** `--allow-fail` covers it. */
  readonly mayFail: boolean;
  /** While a large log is being read: how far, 0 to 1. */
  readonly readingShare: number | null;
  /** Why the data is not fresh. */
  readonly trouble: string | null;
  /** The directory or URL of its logs. */
  readonly location: string | null;
  /** For an earlier task of a file that holds several: the key of the chroot whose watch reads that file. */
  readonly fileKey?: string;
  /** Only for a chroot that is fully watched, and where there is something to go by. */
  readonly estimate?: Estimate | null;
  /** For a failure, once it has been looked up. */
  readonly history?: History;
  /** That is under way, and worth the few seconds that it may take. */
  readonly awaitsHistory?: boolean;
  /** The spec is being fetched, to make the patch for its failure. */
  readonly awaitsPatch?: boolean;
  /** It has succeeded, and had failed in what `--against` names. */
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
  /** The source build first. */
  readonly chroots: readonly Chroot[];
  /** It may have chroots that are not here, so its state need not be that of the whole build. */
  readonly mayBePart?: boolean;
  /** What the API knows of the results, asked only where the logs that tell it are gone. */
  readonly published?: Published;
  /** The address of its source package, while Copr keeps that. It is known only for a build that has failed. */
  readonly sourceUrl?: string;
  /** How it was submitted, or why that is not known. It is asked for only where it may go in again. */
  readonly submission?: Submission | { readonly fault: string };
}

/** One package of a project's table. It is the same object for as long as nothing in it changes. */
export interface PackageRow {
  /** The package's, or `build 9000123` for a build whose package is not known. */
  readonly name: string;
  /** Its latest build in each chroot. A build that has no chroots yet is shown by its source stage. */
  readonly cells: readonly ChrootInBuild[];
}

/** A watched project. The builds that its verdict covers are in the snapshot's `builds`. */
export interface Project {
  /** Names it to the store. */
  readonly key: string;
  /** `owner/project`, or with a directory such as `:pr:7`. */
  readonly name: string;
  readonly url: string;
  /** `--all`: the verdict covers the whole table. */
  readonly coversAll: boolean;
  /** The whole table as far as the filters want it, whatever the verdict covers. By name. */
  readonly rows: readonly PackageRow[];
  /** Of the table's columns, sorted. */
  readonly chrootNames: readonly string[];
  /** Builds that newer ones have replaced in the table during the watch. Only the hooks are told of them. */
  readonly overtaken: readonly Build[];
  /** How many packages have a failure in the table that the verdict leaves out. */
  readonly leftOut: number;
  /** How many failed chroots wait for their logs to be read. */
  readonly unread: number;
  /** Each failure's `history` compares with this. */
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
  /** One sentence per bad target. */
  readonly errors: readonly string[];
  /** What is awaited where there is no build to show yet. */
  readonly awaited: readonly string[];
  /** What was chosen for each target that had to be looked for. One sentence each. */
  readonly chosen: readonly string[];
  /** How many failed builds have left `builds` under `--stay`. They still count. */
  readonly earlierFailures: number;
  /** Every target has been read once. */
  readonly isReady: boolean;
  /** Nothing more will happen. */
  readonly isDone: boolean;
  /** A local build writes into our pipe, and dies if we stop reading. */
  readonly hasPipedBuild: boolean;
  /** Set when this is no live build. */
  readonly label: "demo" | "replay" | null;
}

export interface ChrootInBuild {
  readonly build: Build;
  readonly chroot: Chroot;
}

export function allChroots({ builds }: Pick<Snapshot, "builds">): ChrootInBuild[] {
  return builds.flatMap((build) => build.chroots.map((chroot) => ({ build, chroot })));
}

/** A chroot that is not followed, since all is known of it. */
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

/** The chroots that a person would count: a source build that went well is only the way to them. */
export function isMain({ build, chroot }: ChrootInBuild): boolean {
  return !isSource(chroot) || build.chroots.length === 1 || !isFinal(chroot.state) || isBad(chroot.state);
}

export function mainChroots(snapshot: Pick<Snapshot, "builds">): ChrootInBuild[] {
  return allChroots(snapshot).filter(isMain);
}

/** A build is shown once, whichever targets lead to it: its id, its project, or its logs one by one. */
export function joinBuilds(builds: readonly Build[]): Build[] {
  const fromApi = new Map(builds.flatMap((build) => (build.url === null ? [] : [[build.identity.id, build]])));
  const joined = new Map<string, Build>();
  for (const build of builds) {
    const { id, owner, project } = build.identity;
    const twin = fromApi.get(id);
    const twinUrl = twin && (owner ?? twin.identity.owner) === twin.identity.owner ? twin.url : null;
    const name = build.url ?? twinUrl ?? (id === undefined ? build.key : `${id} ${owner}/${project}`);
    const first = joined.get(name);
    joined.set(name, first ? join(first, build) : build);
  }
  return [...joined.values()];
}

/** Where both have a chroot, the API's account of it wins, and of two such that of the fuller build. */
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
