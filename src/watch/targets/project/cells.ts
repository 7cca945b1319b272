import type { ApiBuild } from "../../../copr/schemas.ts";
import { stateOfApi } from "../../../copr/states.ts";
import type { Cell, Table, TableRow } from "../../../copr/table.ts";
import { isBad, isFinal, sourceChroot } from "../../../model/vocabulary.ts";
import type { Filters } from "../filters.ts";

/** A project's builds as its list tells them, by id. */
export type Listed = ReadonlyMap<number, ApiBuild>;

export function isUnfinished({ state }: ApiBuild): boolean {
  return !isFinal(stateOfApi(state));
}

export function isCellFinal({ word }: Cell): boolean {
  return isFinal(stateOfApi(word));
}

/** No filter excuses such a failure. */
export function hasFailedWithSource({ word, hadWorker }: Cell): boolean {
  return word === "failed" && !hadWorker;
}

/** An import can fail for only some chroots. Where `-r` leaves out just those, the source stage stands in for them. */
export function wantedCells({ cells }: TableRow, filters: Filters): Cell[] {
  const wanted = cells.filter(({ chroot }) => chroot === sourceChroot || filters.wantsChroot(chroot));
  const isHidden = (cell: Cell): boolean => {
    const own = wanted.filter(({ buildId }) => buildId === cell.buildId);
    return own.length > 0 && !own.some(hasFailedWithSource);
  };
  const hidden = cells.find((cell) => hasFailedWithSource(cell) && isHidden(cell));
  return hidden ? [{ ...hidden, chroot: sourceChroot }, ...wanted] : wanted;
}

export function rowNameOf({ id, source_package }: ApiBuild): string {
  return source_package.name ?? `build ${id}`;
}

/** `undefined` for the row of a build whose package is not known. No package has a space in its name. */
export function packageOfRow(name: string): string | undefined {
  return name.startsWith("build ") ? undefined : name;
}

/**
 * The table, by package, with what only the list knows: cancels, and the builds that Copr leaves out because their
 * package or their chroots are not known. `wasUnfinished` holds the builds that this watch has seen unfinished.
 */
export function completeTable(table: Table, listed: Listed, wasUnfinished: ReadonlySet<number>): Map<string, TableRow> {
  const rows = new Map<string, TableRow>();
  const inTable = new Set<number>();
  let newestId = 0;
  for (const row of table.values()) {
    const hasCancel = row.cells.some(({ buildId }) => listed.get(buildId)?.state === "canceled");
    rows.set(
      row.name,
      hasCancel ? { ...row, cells: row.cells.map((cell) => afterCancel(cell, listed.get(cell.buildId))) } : row,
    );
    newestId = Math.max(newestId, newestIdIn(row));
    for (const { buildId } of row.cells) inTable.add(buildId);
  }
  for (const build of [...listed.values()].sort((a, b) => b.id - a.id)) {
    const name = rowNameOf(build);
    const row = rows.get(name);
    // A failure that has no package may have been mended by any later build.
    const isCurrent = build.source_package.name !== null || build.id > newestId;
    const matters =
      isUnfinished(build) || (isBad(stateOfApi(build.state)) && (isCurrent || wasUnfinished.has(build.id)));
    if (
      !matters ||
      inTable.has(build.id) ||
      (row && newestIdIn(row) >= build.id) ||
      (!isUnfinished(build) && hasSources(build))
    )
      continue;
    const own = build.chroots.length > 0 ? cellsOfBuild(build, []).filter(isChrootCell) : cellsOfBuild(build, []);
    const kept = row?.cells.filter(({ chroot }) => !build.chroots.includes(chroot)) ?? [];
    rows.set(name, { name, cells: [...own, ...kept] });
  }
  return rows;
}

/** Every chroot of a listed build, after its source stage if that still matters. `covered` are its cells in the table. */
export function cellsOfBuild(build: ApiBuild, covered: readonly Cell[]): Cell[] {
  const { id: buildId, state, source_package } = build;
  const base = { buildId, version: source_package.version, resultsUrl: null, isGuess: true } as const;
  const isAtSource = !hasSources(build) || state === "importing" || build.chroots.length === 0;
  const runsElsewhere = covered.some(({ word }) => word === state);
  // Where a newer build has taken a chroot's cell, only the state of the whole build is left to go by.
  const guess = !isUnfinished(build) ? state : isAtSource ? "waiting" : runsElsewhere ? "pending" : state;
  const chroots = build.chroots.toSorted().map((chroot): Cell => {
    const cell = covered.find((each) => each.chroot === chroot);
    return cell ? afterCancel(cell, build) : { ...base, chroot, word: guess, hadWorker: !isAtSource };
  });
  const hasSourceCell = isAtSource && !covered.some(({ hadWorker }) => hadWorker);
  return hasSourceCell ? [{ ...base, chroot: sourceChroot, word: state, hadWorker: false }, ...chroots] : chroots;
}

function newestIdIn({ cells }: TableRow): number {
  return cells.reduce((newest, { buildId }) => Math.max(newest, buildId), 0);
}

function hasSources({ source_package }: ApiBuild): boolean {
  return source_package.version !== null;
}

function isChrootCell({ chroot }: Cell): boolean {
  return chroot !== sourceChroot;
}

/** The table gives a chroot's own state, which lags behind a cancel, or is the `failed` of a stopped source stage. */
function afterCancel(cell: Cell, build: ApiBuild | undefined): Cell {
  const state = stateOfApi(cell.word);
  const neverStarts = state === "pending" || (state === "failed" && !cell.hadWorker);
  return build?.state === "canceled" && neverStarts ? { ...cell, word: "canceled" } : cell;
}
