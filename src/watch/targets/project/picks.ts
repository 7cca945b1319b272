import type { ApiBuild } from "../../../copr/schemas.ts";
import type { Filters } from "../filters.ts";
import { isCellFinal, isUnfinished, packageOfRow, rowNameOf } from "./cells.ts";
import type { Survey } from "./survey.ts";

/** A build that the verdict covers. `row` is where the table had it when it was picked. */
export interface Pick {
  readonly id: number;
  readonly row: string;
}

/** Those that may be of a wanted package, oldest first. The table also knows some that the list calls `failed`. */
export function unfinishedBuilds({ rows, listed }: Survey, filters: Filters): Pick[] {
  const inList = [...listed.values()].filter((build) => isUnfinished(build) && mayBeWanted(build, filters));
  const inTable = [...rows.values()]
    .filter(({ name, cells }) => !cells.every(isCellFinal) && filters.wantsPackage(packageOfRow(name)))
    .flatMap(({ name, cells }) =>
      cells.filter((cell) => !isCellFinal(cell)).map(({ buildId }) => ({ id: buildId, row: name })),
    )
    // The table may be a moment older than the list.
    .filter(({ id }) => [undefined, "failed"].includes(listed.get(id)?.state));
  return inOrder([...inList.map(pickOf), ...inTable]);
}

/** The project's latest build in a wanted chroot or, with `-p`, that of each package that it names. */
export function latestBuilds({ rows, listed }: Survey, filters: Filters): Pick[] {
  const picksIn = (isWanted: (chroot: string) => boolean): Pick[] => {
    const inTable = [...rows.values()].flatMap(({ name, cells }) =>
      cells.filter(({ chroot }) => isWanted(chroot)).map(({ buildId }) => ({ id: buildId, row: name })),
    );
    // No filter excuses a failed source build.
    const inList = [...listed.values()].filter(
      (build) => build.source_package.version === null || build.chroots.some(isWanted),
    );
    return inOrder([...inList.map(pickOf), ...inTable]);
  };
  const wanted = picksIn((chroot) => filters.wantsChroot(chroot));
  // Where `-r` matches nothing at all, the latest build tells what there is instead.
  const all = wanted.length > 0 ? wanted : picksIn(() => true);
  if (!filters.hasPackages) return all.slice(-1);
  const latest = new Map(all.map((pick) => [pick.row, pick]));
  return inOrder([...latest.values()].filter(({ row }) => packageOfRow(row) && filters.wantsPackage(row)));
}

export function buildsAfter({ listed }: Survey, id: number, filters: Filters): Pick[] {
  return inOrder([...listed.values()].filter((build) => build.id > id && mayBeWanted(build, filters)).map(pickOf));
}

function mayBeWanted({ source_package }: ApiBuild, filters: Filters): boolean {
  return filters.wantsPackage(source_package.name ?? undefined);
}

function pickOf(build: ApiBuild): Pick {
  return { id: build.id, row: rowNameOf(build) };
}

function inOrder(picks: readonly Pick[]): Pick[] {
  return [...new Map(picks.map((pick) => [pick.id, pick])).values()].sort((a, b) => a.id - b.id);
}
