import type { ApiBuild } from "../../../copr/schemas.ts";
import type { BuildTarget, ProjectTarget } from "../../../copr/targets.ts";
import type { Problem } from "../../problem.ts";
import type { Choices } from "../filters.ts";

/** A build or project that a search has found. A build carries its entry from a list of builds, if it came from one. */
export type Found = (BuildTarget & { readonly listing?: ApiBuild }) | ProjectTarget;

/** How a search stands after it has looked everywhere once. */
export interface SearchResult {
  /** The sentence that says what has been found. */
  readonly chosen: string;
  /** What to watch where nothing has been found, or the filters leave nothing of it. */
  readonly fallback?: { readonly builds: readonly Found[]; readonly chosen: string };
  /** The problem to report where nothing has been found and there is no fallback either. */
  readonly nothing: Problem;
  readonly choices?: Choices;
}

/** Finds the builds or projects that one kind of target stands for. */
export interface Finder {
  /** The target's name, as messages show it. */
  readonly name: string;
  /** What the finder is asking for at the moment, in words that follow "asking for". */
  readonly progress: string;
  /** Whether a later look, under `--stay`, can find more. */
  readonly mayFindMore: boolean;
  /** Searches once, and reports each find at once, even a repeated one. Throws a `Fault` where it cannot go on. */
  look(report: (found: Found) => void): Promise<SearchResult>;
}

export function foundBuild(listing: ApiBuild): Found {
  return { kind: "build", instance: null, id: listing.id, listing };
}
