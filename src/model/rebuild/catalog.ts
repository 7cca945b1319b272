import type { State } from "../vocabulary.ts";

/** A package's latest build in one chroot. */
export interface CatalogEntry {
  readonly state: State;
  readonly buildId: number;
  readonly version: string | null;
}

/** What a project's table tells of all its packages, including those that the filters hide. */
export interface Catalog {
  readonly names: readonly string[];
  latest(name: string, chroot: string): CatalogEntry | undefined;
  /** The newest build of the package that has succeeded in some chroot. */
  goodBuild(name: string): number | undefined;
  /** Whether some build of the package has failed, be it the latest or an earlier one. */
  hasFailed(name: string): boolean;
  /** When the first chroot of a failed build started. */
  startOf(buildId: number): number | null;
}

/** The facts about good builds that the table lacks, and that take a request of their own. */
export interface BuildFacts {
  /** The names of each build's binary packages, by build id. */
  readonly packages: ReadonlyMap<number, readonly string[]>;
  /** When each chroot ended, by build id and then by chroot name. */
  readonly endedAt: ReadonlyMap<number, ReadonlyMap<string, number | null>>;
}

/** A fact to ask Copr for, because the judgement of a failure depends on it. */
export interface Question {
  readonly about: keyof BuildFacts;
  readonly buildId: number;
}
