import type { Build } from "../../../../model/snapshot.ts";
import type { Choices, Filters } from "../../filters.ts";
import type { TargetStatus } from "../../target-watch.ts";
import { type ActiveBuild, type BuildCells, packageOf, type Survey } from "../fetch/survey.ts";

/** A build that is followed with all its chroots, whatever the table still has of it. */
export type FollowedBuild = BuildCells & Partial<Pick<ActiveBuild, "presence">>;

/** What the `rows/` step has made of the table and of each followed build. */
export interface Described {
  readonly table: Required<Pick<TargetStatus, "builds" | "isReady" | "isDone">>;
  readonly followed: ReadonlyMap<number, TargetStatus>;
}

/** The project's status, with the overtaken builds that are shown beside its verdict. */
export interface Conclusion extends TargetStatus {
  readonly overtaken: readonly Build[];
}

/** Which of a project's builds the verdict covers. */
export interface Coverage {
  readonly followed: ReadonlyMap<number, FollowedBuild>;
  /** The builds that have a full watch, on screen or not. */
  readonly fullyWatched: readonly number[];
  /** The full watches tell all that is needed, so a further survey would add nothing. */
  readonly needsNoSurvey: boolean;
  /** How many packages have a failure in the table that the verdict leaves out. */
  readonly leftOut: number;
  /** No build has been found for the verdict to cover. */
  readonly isEmpty: boolean;
  take(survey: Survey): void;
  /** Draws the verdict, and then lets go of the builds that no snapshot needs any more. */
  conclude(described: Described): Conclusion;
}

/** The package names that `-p` could match. */
export function packageChoices({ rows, listed }: Survey, filters: Filters): Choices["packages"] {
  if (filters.isEmpty) return undefined;
  return [...new Set([...rows.map((row) => row.package), ...listed.map(packageOf)])].filter(
    (name) => name !== undefined,
  );
}
