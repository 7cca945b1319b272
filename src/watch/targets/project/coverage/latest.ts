import type { Filters } from "../../filters.ts";
import { cellsOfBuild } from "../fetch/merge.ts";
import { type BuildCells, buildsIn, packageOf, type Survey } from "../fetch/survey.ts";

/** The project's latest build in a wanted chroot or, with `-p`, the latest of each wanted package, oldest first. */
export function latestBuilds({ rows, listed }: Survey, filters: Filters): BuildCells[] {
  const inTable = new Map(rows.flatMap(buildsIn).map((build) => [build.id, build]));
  const inList = listed.map((build) => {
    const cells = cellsOfBuild(build, inTable.get(build.id)?.cells ?? []);
    return [build.id, { id: build.id, package: packageOf(build), cells }] as const;
  });
  const all = [...new Map([...inTable, ...inList]).values()].sort((a, b) => a.id - b.id);
  // No filter excuses a failed source build, and its cells have no version.
  const wanted = all.filter(({ cells }) =>
    cells.some(({ chroot, version }) => !version || filters.wantsChroot(chroot)),
  );
  // Where `-r` matches nothing at all, the latest build tells what there is instead.
  const builds = wanted.length > 0 ? wanted : all;
  if (!filters.hasPackages) return builds.slice(-1);
  const named = builds.filter((build) => build.package && filters.wantsPackage(build.package));
  return [...new Map(named.map((build) => [build.package, build])).values()].sort((a, b) => a.id - b.id);
}
