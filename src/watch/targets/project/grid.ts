import type { Cell, TableRow } from "../../../copr/table.ts";
import type { Build, PackageRow } from "../../../model/snapshot.ts";
import { sourceChroot } from "../../../model/vocabulary.ts";
import { packageOfRow, wantedCells } from "./cells.ts";
import { type DetailSources, describeBuild } from "./details.ts";
import type { Survey } from "./survey.ts";

interface Entry {
  source: TableRow;
  row: PackageRow;
  builds: readonly Build[];
  isSettled: boolean;
}

/** A project's whole table as the outputs see it. Only the rows that have changed are made anew. */
export class Grid {
  rows: readonly PackageRow[] = [];
  /** Each with the chroots for which it is the latest. */
  builds: readonly Build[] = [];
  chrootNames: readonly string[] = [];
  isSettled = true;

  readonly #sources: DetailSources;
  readonly #rowOfBuild = new Map<number, TableRow>();
  readonly #entries = new Map<string, Entry>();
  readonly #dirty = new Set<TableRow>();
  #wanted: readonly TableRow[] = [];
  #ordered: readonly Entry[] = [];
  #isRearranged = false;

  constructor(sources: DetailSources) {
    this.#sources = sources;
  }

  /** Something has changed since the last update. */
  get isBehind(): boolean {
    return this.#dirty.size > 0 || this.#isRearranged;
  }

  take({ rows }: Survey): void {
    const { filters } = this.#sources;
    const isWanted = (row: TableRow): boolean =>
      filters.wantsPackage(packageOfRow(row.name)) && wantedCells(row, filters).length > 0;
    this.#wanted = [...rows.values()].filter(isWanted).sort((a, b) => (a.name < b.name ? -1 : 1));
    this.#rowOfBuild.clear();
    const wasDirty = new Set([...this.#dirty].map(({ name }) => name));
    this.#dirty.clear();
    const names = new Set<string>();
    for (const row of this.#wanted) {
      const entry = this.#entries.get(row.name);
      const mayReadAgain = entry?.row.cells.some(({ chroot }) => chroot.failure && chroot.warnings.length > 0);
      const awaitsList = entry?.builds.some(({ mayBePart }) => mayBePart);
      if (entry?.source !== row || wasDirty.has(row.name) || mayReadAgain || awaitsList) this.#dirty.add(row);
      for (const cell of row.cells) {
        this.#rowOfBuild.set(cell.buildId, row);
        if (cell.chroot !== sourceChroot) names.add(cell.chroot);
      }
    }
    for (const name of this.#entries.keys()) if (!rows.has(name)) this.#entries.delete(name);
    this.chrootNames = [...names].filter((name) => filters.wantsChroot(name)).sort();
    this.#isRearranged = true;
  }

  cellsOf(id: number): Cell[] {
    const row = this.#rowOfBuild.get(id);
    return row ? wantedCells(row, this.#sources.filters).filter(({ buildId }) => buildId === id) : [];
  }

  touch(id: number): void {
    const row = this.#rowOfBuild.get(id);
    if (row) this.#dirty.add(row);
  }

  touchFailures(): void {
    for (const row of this.#wanted) {
      if (this.#entries.get(row.name)?.row.cells.some(({ chroot }) => chroot.failure)) this.#dirty.add(row);
    }
  }

  /** `reads` tells the builds whose failures are to be explained. */
  update({ listed }: Survey, reads: (id: number) => boolean): void {
    if (!this.isBehind) return;
    const dirty = [...this.#dirty];
    this.#dirty.clear();
    for (const source of dirty) {
      const cells = wantedCells(source, this.#sources.filters);
      const builds = [...new Set(cells.map(({ buildId }) => buildId))].map((id) => {
        const own = cells.filter(({ buildId }) => buildId === id);
        return describeBuild(
          { id, name: source.name, cells: own, reading: reads(id) ? "now" : "never" },
          listed,
          this.#sources,
        );
      });
      const row = {
        name: source.name,
        cells: builds.flatMap((build) => build.chroots.map((chroot) => ({ build, chroot }))),
      };
      const entry = { source, row, builds, isSettled: row.cells.every(({ chroot }) => chroot.isSettled) };
      this.#entries.set(source.name, Object.assign(this.#entries.get(source.name) ?? entry, entry));
    }
    if (this.#isRearranged) this.#ordered = this.#wanted.flatMap(({ name }) => this.#entries.get(name) ?? []);
    this.#isRearranged = false;
    const entries = this.#ordered;
    const builds: Build[] = [];
    // This runs for each line that a running build prints, and `flatMap` is slow.
    for (const entry of entries) builds.push(...entry.builds);
    this.rows = entries.map(({ row }) => row);
    this.builds = builds;
    this.isSettled = entries.every(({ isSettled }) => isSettled);
  }
}
