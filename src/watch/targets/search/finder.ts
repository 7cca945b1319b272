import type { ApiBuild } from "../../../copr/schemas.ts";
import type { BuildTarget, ProjectTarget } from "../../../copr/targets.ts";
import type { Problem } from "../../problem.ts";
import type { Choices } from "../filters.ts";

/** A build comes with what a list has just said of it, if one has. */
export type Found = (BuildTarget & { readonly listing?: ApiBuild }) | ProjectTarget;

/** How a search stands after it has looked everywhere once. */
export interface SearchResult {
  /** The sentence that says what has been found. */
  readonly chosen: string;
  /** What to watch where nothing has been found, or the filters leave nothing of it. */
  readonly fallback?: { readonly builds: readonly Found[]; readonly chosen: string };
  /** What was looked for in vain, where there is no fallback either. */
  readonly nothing: Problem;
  readonly choices?: Choices;
}

/** Finds the builds or projects that one kind of target stands for. */
export interface Finder {
  /** The target, for messages. */
  readonly name: string;
  /** What it is asking for at the moment. */
  readonly progress: string;
  /** Under `--stay`, a later look can find more. */
  readonly mayFindMore: boolean;
  /** Reports each find at once. It may report one again, and it throws a `Fault` where it cannot go on. */
  look(report: (found: Found) => void): Promise<SearchResult>;
}

export function foundBuild(listing: ApiBuild): Found {
  return { kind: "build", instance: null, id: listing.id, listing };
}
