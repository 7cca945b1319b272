import type { CoprApi } from "../../../../copr/api.ts";
import { type BuildList, listBuilds } from "../../../../copr/build-list.ts";
import { NotFound } from "../../../../copr/not-found.ts";
import { type ApiBuild, directoryOf } from "../../../../copr/schemas.ts";
import { isUnfinished } from "../../../../copr/states.ts";
import type { TableRow } from "../../../../copr/table.ts";
import { type ProjectTarget, projectOf } from "../../../../copr/targets.ts";
import { Cache } from "../../../cache.ts";
import { restFactor } from "../../../policy.ts";
import type { Services } from "../../../services.ts";
import type { Filters } from "../../filters.ts";
import { ActiveBuilds } from "./active.ts";
import { type Bookmark, bookmarkAfter, noBookmark, notGoodBuilds } from "./bookmark.ts";
import { type MergedTable, mergeTable } from "./merge.ts";
import { isCellFinal, type Survey } from "./survey.ts";
import { oldestTableMs, TableSource } from "./table-source.ts";

const restMsPerCell = 0.5;

/** A project, and the API client of its instance. */
export interface ProjectApi {
  readonly api: CoprApi;
  readonly target: ProjectTarget;
}

/** What one status line leaves in the cache for the next. */
interface SharedTable {
  readonly rows: [string, TableRow][];
  readonly notGood: readonly ApiBuild[];
  readonly at: number;
  readonly tookMs: number;
}

/** Fetches a project's table and its list of builds, as rarely and as shallowly as a correct survey allows. */
export class Surveyor {
  readonly #project: ProjectApi;
  readonly #filters: Filters;
  readonly #services: Services;
  readonly #table: TableSource;
  readonly #control: TableSource | null;
  readonly #active: ActiveBuilds;
  readonly #cacheKey: string;
  readonly #tableKey: string;
  readonly #bookmarks: Cache<Bookmark>;
  readonly #sharedTables: Cache<SharedTable>;
  /** The builds without a package that have been active during this watch. */
  readonly #seenNameless = new Set<number>();
  #bookmark: Bookmark | undefined;
  #last: Survey | null = null;
  #confirmedAt = Number.NEGATIVE_INFINITY;
  #restsUntil = 0;

  constructor(project: ProjectApi, control: ProjectApi | null, filters: Filters, services: Services) {
    const { api, target } = project;
    const { clock, policy } = services;
    // Only a missing URL tells a failed import, which no filter excuses.
    const withUrls = policy.explains || filters.excusesChroots;
    this.#project = project;
    this.#filters = filters;
    this.#services = services;
    this.#table = new TableSource(api, target, withUrls, clock);
    this.#control = control && new TableSource(control.api, control.target, true, clock);
    this.#active = new ActiveBuilds(api, policy);
    this.#cacheKey = JSON.stringify([api.instance.href, target.owner, target.directory, target.package]);
    this.#tableKey = `${this.#cacheKey} ${withUrls}`;
    this.#bookmarks = new Cache(policy.cache, "projects");
    this.#sharedTables = new Cache(policy.project.sharedTableMs && policy.cache, "tables");
  }

  /** Whether the server is being left alone for now, because its last answer was costly. */
  get isResting(): boolean {
    const { clock, policy } = this.#services;
    return policy.intervalMs === undefined && clock.steady() < this.#restsUntil;
  }

  async fetch(): Promise<Survey> {
    await this.#refreshControl();
    const survey = this.#takeShared() ?? (await this.#fetchOwn());
    this.#last = { ...survey, control: this.#control?.byPackage ?? null };
    return this.#last;
  }

  async #refreshControl(): Promise<void> {
    if (!this.#control?.isOld) return;
    await this.#control.refresh().catch((error: unknown) => {
      if (error instanceof NotFound) error.message = `--against: ${error.message}`;
      throw error;
    });
  }

  /** Takes the table of another status line, if that is fresh. Returns a survey where no list is needed beside it. */
  #takeShared(): Omit<Survey, "control"> | undefined {
    const { clock, policy } = this.#services;
    const shared = this.#sharedTables.get(this.#tableKey);
    const ageMs = clock.now() - (shared?.at ?? 0);
    if (!shared || ageMs < 0 || ageMs >= (policy.project.sharedTableMs?.(shared.tookMs) ?? 0)) return undefined;
    Object.assign(this.#table, { table: new Map(shared.rows), at: shared.at });
    if (policy.project.coverage !== "whole-table") return undefined;
    const notGood = new Map(shared.notGood.map((build) => [build.id, build]));
    return { rows: this.#merge(notGood).rows, listed: shared.notGood, notGood, good: [], active: [], at: shared.at };
  }

  async #fetchOwn(): Promise<Omit<Survey, "control">> {
    const { clock } = this.#services;
    const [startedAt, tableAt] = [clock.steady(), this.#table.at];
    const bookmark = this.#bookmark ?? this.#bookmarks.get(this.#cacheKey) ?? noBookmark;
    let list = await this.#fetchListAndTable(bookmark);
    let notGood = notGoodBuilds(list, bookmark);
    const now = clock.now();
    // A failure that only the bookmark knows of may have been deleted, and the table cannot tell.
    if (this.#table.at !== null && now - this.#confirmedAt > oldestTableMs) {
      const floor = this.#merge(notGood).added.at(-1)?.id ?? list.reach;
      if (floor < list.reach) list = await this.#fetchList({ ...noBookmark, floor: Math.min(floor, bookmark.floor) });
      [notGood, this.#confirmedAt] = [notGoodBuilds(list, bookmark), now];
    }

    const { table, at, tookMs } = this.#table;
    const cellCount = at === tableAt ? 0 : [...table.values()].reduce((sum, { cells }) => sum + cells.length, 0);
    this.#restsUntil = clock.steady() + Math.max(restFactor * (clock.steady() - startedAt), cellCount * restMsPerCell);
    const active = await this.#active.take({ list, notGood, table, at: now });
    for (const { id, package: name } of active) if (name === undefined) this.#seenNameless.add(id);
    const next = bookmarkAfter(bookmark, list, notGood.values(), this.#active.oldestId);
    if (!this.#bookmark && next.floor !== bookmark.floor) this.#bookmarks.set(this.#cacheKey, next);
    this.#bookmark = next;
    if (at !== null && at !== tableAt) {
      this.#sharedTables.set(this.#tableKey, { rows: [...table], notGood: [...notGood.values()], at, tookMs });
    }
    return { rows: this.#merge(notGood).rows, listed: list.builds, notGood, good: next.good, active, at: now };
  }

  async #fetchListAndTable(bookmark: Bookmark): Promise<BuildList> {
    const { api, target } = this.#project;
    const table = this.#table;
    if (table.at === null && target.directory !== projectOf(target)) {
      // The table says at once that a directory has had no build, which the list would tell only at its end.
      const fault = await table.refresh().catch((error: unknown) => error);
      if (fault && !(fault instanceof NotFound)) throw fault;
      if (!fault) return this.#fetchList(bookmark);
      // This request fails where the project itself does not exist.
      const newest = await api.builds({ owner: target.owner, project: projectOf(target), limit: 1 });
      // The directory's first build may have come since the table was asked for. It is left for the next survey to find.
      const ids = newest.filter((build) => directoryOf(build) !== target.directory).map(({ id }) => id);
      return { builds: [], ids, reach: 0 };
    }
    if (table.at === null && this.#services.policy.project.alwaysNeedsTable) {
      return (await Promise.all([this.#fetchList(bookmark), table.refresh()]))[0];
    }
    const list = await this.#fetchList(bookmark);
    if (this.#needsTable(list.builds)) await table.refresh();
    return list;
  }

  #fetchList({ floor, expected }: Bookmark): Promise<BuildList> {
    const { api, target } = this.#project;
    return listBuilds(api, { target, floor, expected, needsOne: this.#last === null });
  }

  #needsTable(builds: readonly ApiBuild[]): boolean {
    const last = this.#last;
    if (this.#table.at === null) return !this.#filters.isEmpty || builds.filter(isUnfinished).length > 1;
    if (!last) return this.#services.policy.project.alwaysNeedsTable;
    const states = new Map(last.listed.map(({ id, state }) => [id, state]));
    const hasNews = builds.some((build) => isUnfinished(build) || states.get(build.id) !== build.state);
    return hasNews || this.#table.isOld || last.rows.some(({ cells }) => !cells.every(isCellFinal));
  }

  #merge(notGood: ReadonlyMap<number, ApiBuild>): MergedTable {
    // A cancel was the user's own wish, and `-p` asks for packages by name.
    const stillCounts = ({ id, state }: ApiBuild): boolean =>
      this.#seenNameless.has(id) || (state !== "canceled" && !this.#filters.hasPackages);
    return mergeTable(this.#table.table, notGood, stillCounts);
  }
}
