import type { Cell, TableRow } from "../../../../copr/table.ts";
import { remember } from "../../../../model/remember.ts";
import type { Build, PackageRow } from "../../../../model/snapshot.ts";
import { sourceChroot } from "../../../../model/vocabulary.ts";
import type { Filters } from "../../filters.ts";
import { type BuildCells, buildsIn, type Survey } from "../fetch/survey.ts";
import { describeBuild, inputsOf, isSourceFailure } from "./build.ts";
import type { Read } from "./learned.ts";
import type { RowInputs } from "./row-inputs.ts";

/** A project's whole table, as far as the filters want it. A row that has not changed stays the same object. */
export interface DescribedTable {
  /** The rows, sorted by name. */
  readonly rows: readonly PackageRow[];
  /** The table's builds, each with only the chroots in which it is the latest. */
  readonly builds: readonly Build[];
  readonly chrootNames: readonly string[];
  readonly reads: readonly Read[];
  readonly isReady: boolean;
  readonly isDone: boolean;
}

export const noTable: DescribedTable = {
  rows: [],
  builds: [],
  chrootNames: [],
  reads: [],
  isReady: true,
  isDone: true,
};

interface WantedRow {
  readonly name: string;
  readonly parts: readonly BuildCells[];
}

export const describeTable = remember(
  (_, { learned }: RowInputs) => [learned],
  (survey: Survey, rowInputs: RowInputs): DescribedTable => {
    const { wanted, chrootNames } = layOut(survey, rowInputs.filters);
    const table = { rows: [] as PackageRow[], builds: [] as Build[], reads: [] as Read[], isDone: true };
    // This loop runs for each line that a running build prints, and `flatMap` would be too slow.
    for (const source of wanted) {
      const { row, builds, reads, isSettled } = describeRow(source, rowInputs);
      table.rows.push(row);
      table.builds.push(...builds);
      table.reads.push(...reads);
      table.isDone &&= isSettled;
    }
    return { ...table, chrootNames, isReady: table.reads.length === 0 };
  },
);

const describeRow = remember(
  ({ parts }, rowInputs: RowInputs) => {
    const inputs: unknown[] = [];
    for (const part of parts) inputs.push(...inputsOf(part, rowInputs));
    return inputs;
  },
  ({ name, parts }: WantedRow, rowInputs: RowInputs) => {
    const described = parts.map((part) => describeBuild(part, rowInputs));
    const builds = described.map(({ build }) => build);
    const cells = builds.flatMap((build) => build.chroots.map((chroot) => ({ build, chroot })));
    const isSettled = cells.every(({ chroot }) => chroot.isSettled);
    return { row: { name, cells }, builds, reads: described.flatMap(({ reads }) => reads), isSettled };
  },
);

const layOut = remember(
  () => [],
  ({ rows }: Survey, filters: Filters) => {
    const wanted = rows.map((row) => wantedPartOf(row, filters)).filter(({ parts }) => parts.length > 0);
    const names = new Set<string>();
    for (const { parts } of wanted) for (const { cells } of parts) for (const { chroot } of cells) names.add(chroot);
    names.delete(sourceChroot);
    return { wanted: wanted.sort((a, b) => (a.name < b.name ? -1 : 1)), chrootNames: [...names].sort() };
  },
);

const wantedPartOf = remember(
  () => [],
  (row: TableRow, filters: Filters): WantedRow => ({
    name: row.package ?? `build ${row.cells[0]?.buildId}`,
    parts: filters.wantsPackage(row.package) ? buildsIn(row).flatMap((part) => wantedCellsOf(part, filters)) : [],
  }),
);

/** An import can fail for only some chroots. Where `-r` leaves out just those, the source stage stands in for them. */
function wantedCellsOf(part: BuildCells, filters: Filters): BuildCells[] {
  const cells = part.cells.filter(({ chroot }) => chroot === sourceChroot || filters.wantsChroot(chroot));
  if (cells.length === 0) return [];
  if (cells.length === part.cells.length) return [part];
  const hidden = cells.some(isSourceFailure) ? undefined : part.cells.find(isSourceFailure);
  const standIn: Cell[] = hidden ? [{ ...hidden, chroot: sourceChroot }] : [];
  return [{ ...part, cells: [...standIn, ...cells] }];
}
