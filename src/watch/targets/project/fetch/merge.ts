import type { ApiBuild } from "../../../../copr/schemas.ts";
import { isUnfinished, wordAfterCancel } from "../../../../copr/states.ts";
import type { Cell, Table, TableRow } from "../../../../copr/table.ts";
import { splitRpmFileName } from "../../../../model/signed-package.ts";
import { sourceChroot } from "../../../../model/vocabulary.ts";
import { newestIdIn, packageOf } from "./survey.ts";

export interface MergedTable {
  readonly rows: readonly TableRow[];
  /** The builds that have a place in the rows, though Copr's table lacks them. */
  readonly added: readonly ApiBuild[];
}

/**
 * Adds to the table what only the list knows: cancels, and the builds that Copr leaves out because their package or
 * their chroots are not known. `stillCounts` says whether a build without a package still counts beside later builds.
 */
export function mergeTable(
  table: Table,
  notGood: ReadonlyMap<number, ApiBuild>,
  stillCounts: (build: ApiBuild) => boolean,
): MergedTable {
  const rows = new Map<string | number | undefined, TableRow>();
  let newestId = 0;
  for (const row of table.values()) {
    const hasCancel = row.cells.some(({ buildId }) => notGood.get(buildId)?.state === "canceled");
    const cells = hasCancel && row.cells.map((cell) => afterCancel(cell, notGood.get(cell.buildId)));
    rows.set(row.package, cells ? { ...row, cells } : row);
    newestId = Math.max(newestId, newestIdIn(row));
  }

  const added: ApiBuild[] = [];
  for (const build of [...notGood.values()].sort((a, b) => b.id - a.id)) {
    const name = packageOf(build);
    const row = rows.get(name ?? packageInFileName(build));
    const hasEnded = !isUnfinished(build);
    if (row && newestIdIn(row) >= build.id && (name !== undefined || hasEnded)) continue;
    // A build that ended with its sources in place is missing only where its chroots are no longer enabled.
    if (hasEnded && (hasSources(build) || (name === undefined && build.id < newestId && !stillCounts(build)))) continue;
    const own = cellsOfBuild(build, []).filter(({ chroot }) => chroot !== sourceChroot || build.chroots.length === 0);
    const kept = name === undefined ? [] : (row?.cells.filter(({ chroot }) => !build.chroots.includes(chroot)) ?? []);
    rows.set(name ?? build.id, { package: name, cells: [...own, ...kept] });
    added.push(build);
  }
  return { rows: [...rows.values()], added };
}

/**
 * A cell for every chroot of a listed build, after one for its source stage if that still matters. The state of a
 * chroot that is not in `reported` is inferred from the build's.
 */
export function cellsOfBuild(build: ApiBuild, reported: readonly Cell[]): Cell[] {
  const { id: buildId, state, source_package } = build;
  const base = { buildId, version: source_package.version, resultsUrl: null };
  const isAtSource = !hasSources(build) || state === "importing" || build.chroots.length === 0;
  const runsElsewhere = reported.some(({ word }) => word === state);
  const guess = !isUnfinished(build) ? state : isAtSource ? "waiting" : runsElsewhere ? "pending" : state;
  const chroots = build.chroots.toSorted().map((chroot): Cell => {
    const cell = reported.find((each) => each.chroot === chroot);
    return cell ? afterCancel(cell, build) : { ...base, chroot, word: guess };
  });
  const hasSourceCell = isAtSource && !reported.some(({ resultsUrl }) => resultsUrl);
  return hasSourceCell ? [{ ...base, chroot: sourceChroot, word: state }, ...chroots] : chroots;
}

function hasSources({ source_package }: ApiBuild): boolean {
  return source_package.version !== null;
}

/**
 * The package that a build's source file is named for. If an upload or a link failed before Copr could read it, only
 * this name shows which later build mends it.
 */
function packageInFileName({ source_package: { url } }: ApiBuild): string | undefined {
  const file = url?.slice(url.lastIndexOf("/") + 1) ?? "";
  return splitRpmFileName(file)?.name ?? /^(.+)\.spec$/.exec(file)?.[1];
}

/** The table gives a chroot's own state, which lags behind a cancel, or is the `failed` of a stopped source stage. */
function afterCancel(cell: Cell, build: ApiBuild | undefined): Cell {
  return build?.state === "canceled" ? { ...cell, word: wordAfterCancel(cell.word, cell.resultsUrl !== null) } : cell;
}
