import { knownFailure } from "../../model/failure.ts";
import { type Group, groupFailures } from "../../model/groups.ts";
import type { Against } from "../../model/history.ts";
import { type Blocker, rankBlockers } from "../../model/rebuild/blockers.ts";
import { rememberEach, rememberLast } from "../../model/remember.ts";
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

/** A row of the grid. Whatever is derived from its cells is worked out once, and kept until the row changes. */
export interface TableRow extends PackageRow {
  readonly key: string;
  readonly nameColumns: number;
  /** The cell that most needs a look. */
  readonly foremost: ChrootInBuild | undefined;
  readonly state: State;
  /** Whether the failure of the row's foremost chroot is one that `--against` looks for. */
  readonly standsOut: boolean;
  /** The marks, such as "only here", that `--against` gives the row's cells. The filter searches them. */
  readonly marks: readonly string[];
  /** The cells whose cause is known. */
  readonly explained: readonly ChrootInBuild[];
  readonly buildKeys: readonly string[];
}

/** Every project's packages, and a row for each watched build that is in none of them. */
export interface Table {
  /** The rows, with the failed ones on top and the running ones next. */
  readonly rows: readonly TableRow[];
  readonly columns: readonly Column[];
  /** How many rows are in each state. */
  readonly counts: Counts;
  readonly nameColumns: number;
}

/**
 * Makes the table of a snapshot. The cost grows with the number of rows, and with the cells of only the changed rows.
 */
export const tableOf = rememberEach(({ projects, builds }: Snapshot): Table => {
  const inProjects = concat(projects.map((project) => project.rows.map(rowMakerOf(project, projects))));
  return arrange(
    inProjects,
    builds,
    projects.map(({ chrootNames }) => chrootNames),
  );
});

const cachedGroupFailures = rememberLast(groupFailures);

export const causesOf = rememberEach(({ rows }: Table): Group[] =>
  cachedGroupFailures(concat(rows.map(({ explained }) => explained))),
);

const cachedRankBlockers = rememberLast(rankBlockers);

export const blockersOf = rememberEach(({ rows }: Table): Blocker[] =>
  cachedRankBlockers(concat(rows.map(({ explained }) => explained))),
);

export function cellAt({ cells }: PackageRow, column: string): ChrootInBuild | undefined {
  return cells.find(({ chroot }) => nameOf(chroot) === column);
}

const cachedColumnsOf = rememberLast(columnsOf);

const indexesOutsideProjects = rememberLast((keysInProjects: readonly string[], keys: readonly string[]): number[] => {
  const inProjects = new Set(keysInProjects);
  return keys.flatMap((key, index) => (inProjects.has(key) ? [] : index));
});

const arrange = rememberLast(
  (inProjects: readonly TableRow[], builds: readonly Build[], chrootNames: readonly (readonly string[])[]): Table => {
    const outside = indexesOutsideProjects(
      concat(inProjects.map(({ buildKeys }) => buildKeys)),
      builds.map(({ key }) => key),
    );
    const others = outside.flatMap((index) => builds[index] ?? []).map(rowOfBuild);
    const otherNames = others.flatMap(({ cells }) =>
      cells.flatMap(({ chroot }) => (isSource(chroot) ? [] : nameOf(chroot))),
    );
    const parts = splitByState([...others, ...inProjects], ({ state }) => state);
    parts.failed.sort((a, b) => interestOf(b) - interestOf(a));
    const rows = concat(urgentFirst.map((state) => parts[state]));
    return {
      rows,
      columns: cachedColumnsOf([...new Set([...chrootNames.flat(), ...otherNames])]),
      counts: countByState(rows, ({ state }) => state),
      nameColumns: rows.reduce((most, { nameColumns }) => Math.max(most, nameColumns), 0),
    };
  },
);

const rowMakers = new Map<string, (row: PackageRow) => TableRow>();

/**
 * Returns the cached function that makes a project's rows. Among several projects, a row's name starts with its
 * project's.
 */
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

/** Works out a row from its cells. Without `--against`, looking up a chroot's history changes no order. */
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

/** Ranks a cell for `foremost`, lowest first: by its state, and within a state by how much it has to tell. */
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

/** Scores a failed row, highest first: what fails only here comes first, and what has yet to be read comes last. */
function interestOf(row: TableRow): number {
  return 2 * Number(row.standsOut) + Number(row.explained.length > 0);
}
