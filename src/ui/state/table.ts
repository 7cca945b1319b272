import { knownFailure } from "../../model/failure.ts";
import { type Group, groupFailures } from "../../model/groups.ts";
import type { Against } from "../../model/history.ts";
import { type Blocker, rankBlockers } from "../../model/rebuild/blockers.ts";
import {
  type Build,
  type ChrootInBuild,
  isMain,
  isSource,
  type PackageRow,
  type Project,
  type Snapshot,
} from "../../model/snapshot.ts";
import type { State } from "../../model/vocabulary.ts";
import { markOf } from "../../report/comparison.ts";
import { nameOf } from "../../report/rows.ts";
import { titleOf } from "../../report/wording.ts";
import { widthOf } from "../../text/width.ts";
import { bundleOfBuild } from "./bundles.ts";
import { type Counts, concat, countByState, splitByState, urgentFirst } from "./by-state.ts";
import { type Column, columnsOf } from "./columns.ts";
import { standsOut } from "./failures.ts";
import { rememberEach, rememberLast } from "./remember.ts";

/** A row of the grid. All that takes a look at its cells is worked out once, and kept until the row changes. */
export interface TableRow extends PackageRow {
  readonly key: string;
  readonly nameColumns: number;
  /** The cell that most needs a look. */
  readonly foremost: ChrootInBuild | undefined;
  readonly state: State;
  /** The failure of its foremost chroot is one that `--against` is made to find. */
  readonly standsOut: boolean;
  /** How its cells compare under `--against`, for the filter. */
  readonly marks: readonly string[];
  /** The cells whose cause is known. */
  readonly explained: readonly ChrootInBuild[];
  readonly buildKeys: readonly string[];
}

/** Every project's packages, and a row for each watched build that is in none of them. */
export interface Table {
  /** Failures on top, then what runs. */
  readonly rows: readonly TableRow[];
  readonly columns: readonly Column[];
  /** Of rows. */
  readonly counts: Counts;
  readonly nameColumns: number;
}

/** Its cost goes with the number of rows, and with the cells of those that have changed. */
export const tableOf = rememberEach(({ projects, builds }: Snapshot): Table => {
  const tabled = concat(projects.map((project) => project.rows.map(rowMakerOf(project, projects))));
  return arrange(
    tabled,
    builds,
    projects.map(({ chrootNames }) => chrootNames),
  );
});

const groupLast = rememberLast(groupFailures);

export const causesOf = rememberEach(({ rows }: Table): Group[] =>
  groupLast(concat(rows.map(({ explained }) => explained))),
);

const rankLast = rememberLast(rankBlockers);

export const blockersOf = rememberEach(({ rows }: Table): Blocker[] =>
  rankLast(concat(rows.map(({ explained }) => explained))),
);

export function cellAt({ cells }: PackageRow, column: string): ChrootInBuild | undefined {
  return cells.find(({ chroot }) => nameOf(chroot) === column);
}

const columnsOfLast = rememberLast(columnsOf);

const placesOutside = rememberLast((tabledKeys: readonly string[], keys: readonly string[]): number[] => {
  const tabled = new Set(tabledKeys);
  return keys.flatMap((key, place) => (tabled.has(key) ? [] : place));
});

const arrange = rememberLast(
  (tabled: readonly TableRow[], builds: readonly Build[], chrootNames: readonly (readonly string[])[]): Table => {
    const outside = placesOutside(
      concat(tabled.map(({ buildKeys }) => buildKeys)),
      builds.map(({ key }) => key),
    );
    const others = outside.flatMap((place) => builds[place] ?? []).map(rowOfBuild);
    const otherNames = others.flatMap(({ cells }) =>
      cells.flatMap(({ chroot }) => (isSource(chroot) ? [] : nameOf(chroot))),
    );
    const parts = splitByState([...others, ...tabled], ({ state }) => state);
    parts.failed.sort((a, b) => interestOf(b) - interestOf(a));
    const rows = concat(urgentFirst.map((state) => parts[state]));
    return {
      rows,
      columns: columnsOfLast([...new Set([...chrootNames.flat(), ...otherNames])]),
      counts: countByState(rows, ({ state }) => state),
      nameColumns: rows.reduce((most, { nameColumns }) => Math.max(most, nameColumns), 0),
    };
  },
);

const rowMakers = new Map<string, (row: PackageRow) => TableRow>();

/** Among several projects, a package goes by its project's name too. */
function rowMakerOf({ key, name, against }: Project, projects: readonly Project[]): (row: PackageRow) => TableRow {
  const withoutOwner = (full: string): string => full.slice(full.indexOf("/") + 1);
  const isAmbiguous = projects.some((other) => other.key !== key && withoutOwner(other.name) === withoutOwner(name));
  const prefix = projects.length === 1 ? "" : `${isAmbiguous ? name : withoutOwner(name)}/`;
  const makerKey = `${key} ${prefix} ${against?.name}`;
  const maker =
    rowMakers.get(makerKey) ??
    rememberEach((row: PackageRow) => describeRow(`${key} ${row.name}`, prefix + row.name, row.cells, against));
  rowMakers.set(makerKey, maker);
  return maker;
}

const rowOfBuild = rememberEach((build: Build): TableRow => {
  const { id, package: name } = build.identity;
  return describeRow(build.key, name && id ? `${name} ${id}` : titleOf(build.identity), bundleOfBuild(build), null);
});

/** Without `--against`, a history that has been looked up moves nothing. */
function describeRow(key: string, name: string, all: readonly ChrootInBuild[], against: Against | null): TableRow {
  const cells = all.filter(isMain);
  const ranks = cells.map((cell) => rankOf(cell, against));
  const foremost = cells[ranks.indexOf(Math.min(...ranks))];
  return {
    key,
    name,
    cells,
    nameColumns: widthOf(name),
    foremost,
    state: foremost?.chroot.state ?? "pending",
    standsOut: foremost !== undefined && standsOut(foremost.chroot, against),
    marks: against ? cells.flatMap(({ chroot }) => markOf(chroot, against) ?? []) : [],
    explained: cells.filter(({ chroot }) => knownFailure(chroot)),
    buildKeys: [...new Set(all.map(({ build }) => build.key))],
  };
}

/** Within a state, the cell that has the most to tell. */
function rankOf({ chroot }: ChrootInBuild, against: Against | null): number {
  const tellsMore = knownFailure(chroot) ?? chroot.progress ?? chroot.isFixed;
  return (
    32 * urgentFirst.indexOf(chroot.state) +
    (isSource(chroot) ? 0 : 16) +
    (chroot.mayFail ? 8 : 0) +
    (standsOut(chroot, against) ? 0 : 4) +
    (tellsMore ? 0 : 2) +
    (chroot.stage ? 0 : 1)
  );
}

/** Among failed rows: what fails only here comes first, and what has yet to be read last. */
function interestOf(row: TableRow): number {
  return 2 * Number(row.standsOut) + Number(row.explained.length > 0);
}
