// What is remembered of an owner's projects, and which of them are worth asking next.

const dayMs = 24 * 3600_000;

export interface LatestBuild {
  readonly id: number;
  readonly package: string | null;
}

/** One project, as of the last look at its builds. */
export interface Activity {
  readonly askedAt: number;
  /** When the project's newest build was submitted; 0 if it has none. */
  readonly builtAt: number;
  readonly newestId: number;
  /** Every build up to this id has finished, so no later look need read further back. */
  readonly finishedUpTo: number;
  /** The project has an unfinished build that the filters may want. */
  readonly isActive: boolean;
  /** The project's latest wanted build or, with `-p`, the latest build of each wanted package. */
  readonly latest: readonly LatestBuild[];
}

/** What is cached of an owner's projects, newest first. A project that has not been asked yet has no activity. */
export interface OwnerMemory {
  readonly listedAt: number;
  readonly lookedAt: number;
  /** The owner has more projects than are searched. */
  readonly hasMore: boolean;
  readonly projects: readonly (readonly [name: string, activity: Activity | null])[];
}

/** How overdue a look at a project is. A project that has built lately is the likeliest to build again. */
export function urgencyOf({ askedAt, builtAt }: Pick<Activity, "askedAt" | "builtAt">, now: number): number {
  const idleMs = now - builtAt;
  return (now - askedAt) / (idleMs < dayMs ? 1 : idleMs < 30 * dayMs ? 3 : 9);
}

/** The newest of these builds or, with `perPackage`, the newest build of each package. */
export function newestOf<Build extends LatestBuild>(builds: readonly Build[], perPackage: boolean): Build[] {
  const oldestFirst = builds.toSorted((a, b) => a.id - b.id);
  return perPackage ? [...new Map(oldestFirst.map((build) => [build.package, build])).values()] : oldestFirst.slice(-1);
}
