import type { ApiBuild } from "../../../../copr/schemas.ts";
import { isFinalWord } from "../../../../copr/states.ts";
import type { Cell, TableRow } from "../../../../copr/table.ts";

/** A project at one moment. */
export interface Survey {
  /** Copr's table, with the builds that only its list tells of. */
  readonly rows: readonly TableRow[];
  /** The newest builds of the project's list, newest first. */
  readonly listed: readonly ApiBuild[];
  /** Every build that is unfinished, has failed or was canceled, however old it is, by id. */
  readonly notGood: ReadonlyMap<number, ApiBuild>;
  /** The name of each package, with the id of its newest build that has succeeded, however old that is. */
  readonly good: readonly (readonly [name: string, id: number])[];
  /** The unfinished builds, and those that have ended or appeared since the previous survey, oldest first. */
  readonly active: readonly ActiveBuild[];
  /** The rows of the project that `--against` names, by package. */
  readonly control: ReadonlyMap<string | undefined, TableRow> | null;
  readonly at: number;
}

/** Some or all of one build's chroots. */
export interface BuildCells {
  readonly id: number;
  readonly package: string | undefined;
  readonly cells: readonly Cell[];
}

/** A build with all its chroots, also those that the table no longer has. */
export interface ActiveBuild extends BuildCells {
  /** This survey is the first to have the build. */
  readonly isNew: boolean;
  /** In how many of the build's chroots a newer build of its package has replaced it. */
  readonly replaced: "none" | "some" | "all";
  /** `missing` means that the build has left the list, but not yet for long enough to be called deleted. */
  readonly presence: "listed" | "missing" | "deleted";
}

export function isCellFinal({ word }: Cell): boolean {
  return isFinalWord(word);
}

export function packageOf({ source_package }: ApiBuild): string | undefined {
  return source_package.name ?? undefined;
}

export function newestIdIn({ cells }: TableRow): number {
  return cells.reduce((newest, { buildId }) => Math.max(newest, buildId), 0);
}

export function buildsIn({ package: name, cells }: TableRow): BuildCells[] {
  const ids = [...new Set(cells.map(({ buildId }) => buildId))];
  // Most rows hold one build, and a large table takes less memory if that build shares its row's cells.
  const cellsOf = (id: number): readonly Cell[] =>
    ids.length === 1 ? cells : cells.filter(({ buildId }) => buildId === id);
  return ids.map((id) => ({ id, package: name, cells: cellsOf(id) }));
}
