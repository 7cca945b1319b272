import { stateOfApi } from "../../../copr/states.ts";
import type { Cell, TableRow } from "../../../copr/table.ts";
import type { Choices, Filters } from "../filters.ts";
import { isUnfinished, packageOfRow } from "./cells.ts";
import type { Survey } from "./survey.ts";

/** Those of each wanted package that has any. */
export function failedCellsOf(survey: Survey, filters: Filters): Cell[][] {
  const hasFailed = ({ word, chroot }: Cell): boolean => stateOfApi(word) === "failed" && filters.wantsChroot(chroot);
  return wantedRows(survey, filters)
    .map(({ cells }) => cells.filter(hasFailed))
    .filter((cells) => cells.length > 0);
}

/** What the filters could match. That is not known while a source build may still bring a package. */
export function choicesOf(survey: Survey, filters: Filters, coversAll: boolean): Choices {
  const builds = [...survey.listed.values()];
  if (filters.isEmpty || (coversAll && builds.some((build) => isUnfinished(build) && !build.source_package.version)))
    return {};
  const inRows = [...survey.rows.keys()].flatMap((name) => packageOfRow(name) ?? []);
  const inList = builds.flatMap(({ source_package }) => source_package.name ?? []);
  const rows = coversAll ? wantedRows(survey, filters) : [];
  return {
    packages: [...new Set([...inRows, ...inList])],
    chroots: [...new Set(rows.flatMap(({ cells }) => cells.map(({ chroot }) => chroot)))],
  };
}

function wantedRows({ rows }: Survey, filters: Filters): TableRow[] {
  return [...rows.values()].filter(({ name }) => packageOfRow(name) && filters.wantsPackage(name));
}
