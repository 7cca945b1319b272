import type { State } from "../vocabulary.ts";

/** A package's latest build in one chroot. */
export interface CatalogEntry {
  readonly state: State;
  readonly buildId: number;
  readonly version: string | null;
}

/** What a project's table tells of all its packages, whatever the filters leave of them. */
export interface Catalog {
  readonly names: readonly string[];
  latest(name: string, chroot: string): CatalogEntry | undefined;
  /** The newest build of the package that has succeeded in some chroot. */
  goodBuild(name: string): number | undefined;
  /** Some build of the package has failed, the latest or an earlier one. */
  hasFailed(name: string): boolean;
  /** When the first chroot of a failed build started. */
  startOf(buildId: number): number | null;
}

/** What only a request can tell of a good build. */
export interface BuildFacts {
  /** By build, the names of its binary packages. */
  readonly packages: ReadonlyMap<number, readonly string[]>;
  /** By build, and then by chroot. */
  readonly endedAt: ReadonlyMap<number, ReadonlyMap<string, number | null>>;
}

/** A fact that would settle a doubt. */
export interface Question {
  readonly about: keyof BuildFacts;
  readonly buildId: number;
}
