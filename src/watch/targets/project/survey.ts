import type { CoprApi } from "../../../copr/api.ts";
import { type BuildList, listBuilds } from "../../../copr/build-list.ts";
import { NotFound } from "../../../copr/not-found.ts";
import type { ApiBuild } from "../../../copr/schemas.ts";
import { type Cell, fetchTable, type Table, type TableRow } from "../../../copr/table.ts";
import type { ProjectTarget } from "../../../copr/targets.ts";
import { Cache } from "../../cache.ts";
import type { Services } from "../../services.ts";
import type { Filters } from "../filters.ts";
import { completeTable, isCellFinal, isUnfinished, type Listed, rowNameOf } from "./cells.ts";

/** A table is not asked for again within this many times what it took. */
const restFactor = 20;
const restMsPerCell = 0.5;
const sharedForMs = 60_000;
/** Nothing but the table tells of a build that was deleted. */
const oldestTableMs = 10 * 60_000;
const firstPageGuess = 900;

/** A project at one moment. */
export interface Survey {
  /** By name. */
  readonly rows: ReadonlyMap<string, TableRow>;
  readonly listed: Listed;
  readonly at: number;
  /** By build, cells that the table no longer has. */
  readonly inquired?: ReadonlyMap<number, readonly Cell[]>;
}

/** A finished build never changes, so the list need not be read further back than `floor` again. */
interface Depth {
  readonly floor: number;
  readonly expected: number;
}

interface Fetched<Value> {
  readonly value: Value;
  readonly at: number;
  readonly tookMs: number;
}

type SharedTable = Fetched<{ readonly rows: [string, TableRow][]; readonly builds: readonly ApiBuild[] }>;

/** Fetches a project's table and its list of builds, as rarely and as shallowly as the truth allows. */
export class Surveyor {
  readonly #target: ProjectTarget;
  readonly #api: CoprApi;
  readonly #services: Services;
  readonly #withUrls: boolean;
  readonly #cacheKey: string;
  readonly #depths: Cache<Depth>;
  readonly #tables: Cache<SharedTable>;
  readonly #wasUnfinished = new Set<number>();
  #depth: Depth | undefined;
  #table: Fetched<Table> | null = null;
  #listed: Listed = new Map();
  #restsUntil = 0;

  constructor(target: ProjectTarget, api: CoprApi, filters: Filters, services: Services) {
    this.#target = target;
    this.#api = api;
    this.#services = services;
    // A status line reads no log, but only a missing URL tells a failed import, which no filter excuses.
    this.#withUrls = !services.policy.isStatusLine || filters.excusesChroots;
    this.#cacheKey = JSON.stringify([api.instance.href, target.owner, target.directory, target.package]);
    this.#depths = new Cache(services.policy.cache, "projects");
    this.#tables = new Cache(services.policy.cache, "tables");
  }

  /** The last answer cost the server enough to leave it alone for now. */
  get isResting(): boolean {
    const { clock, policy } = this.#services;
    return policy.intervalMs === undefined && clock.steady() < this.#restsUntil;
  }

  /** `needsTable` is asked where the list alone may be enough for a status line. */
  async fetch(needsTable: (builds: readonly ApiBuild[]) => boolean): Promise<Survey> {
    const { clock, policy } = this.#services;
    const startedAt = clock.steady();
    const shared = policy.isStatusLine ? this.#sharedTable() : undefined;
    if (shared && policy.coversAll) return this.#combine(new Map(shared.value.rows), shared.value.builds, shared.at);

    const isSureToNeedTable = !this.#table && (policy.coversAll || !policy.isStatusLine);
    const [list, early] = await Promise.all([this.#fetchList(), isSureToNeedTable ? this.#fetchTable() : undefined]);
    const { builds } = list;
    const mayHaveChanged = !early && (this.#table ? this.#isOutdated(this.#table, builds) : needsTable(builds));
    const fresh = mayHaveChanged && !shared ? await this.#fetchTable() : early;
    // A directory that has had no build yet has no table either.
    if (fresh instanceof NotFound && policy.coversAll && builds.length > 0) throw fresh;
    if (fresh && !(fresh instanceof NotFound)) this.#keepTable(fresh, builds);

    const survey = this.#combine(this.#table?.value ?? new Map(shared?.value.rows), builds, clock.now());
    this.#noteDepth(list, survey, fresh !== undefined || shared !== undefined);
    const cellCount = fresh ? [...survey.rows.values()].reduce((sum, { cells }) => sum + cells.length, 0) : 0;
    this.#restsUntil = clock.steady() + Math.max(restFactor * (clock.steady() - startedAt), cellCount * restMsPerCell);
    return survey;
  }

  get #tableKey(): string {
    return `${this.#cacheKey} ${this.#withUrls}`;
  }

  /** With `--all` a status line is content with a minute's age, and without it only with what the server is owed. */
  #sharedTable(): SharedTable | undefined {
    const { clock, policy } = this.#services;
    const shared = this.#tables.get(this.#tableKey);
    const ageMs = clock.now() - (shared?.at ?? 0);
    const freshMs = policy.intervalMs ?? (policy.coversAll ? sharedForMs : restFactor * (shared?.tookMs ?? 0));
    return ageMs >= 0 && ageMs < Math.min(sharedForMs, freshMs) ? shared : undefined;
  }

  #fetchList(): Promise<BuildList> {
    // A hook is told of whole builds, and only the list knows those of which the table has a part.
    const { coversAll, hasHooks } = this.#services.policy;
    const cached = (): Depth | undefined => (coversAll && hasHooks ? undefined : this.#depths.get(this.#cacheKey));
    const depth = this.#depth ?? cached() ?? { floor: 0, expected: firstPageGuess };
    return listBuilds(this.#api, { target: this.#target, ...depth });
  }

  async #fetchTable(): Promise<Fetched<Table> | NotFound> {
    const { clock } = this.#services;
    const [at, startedAt] = [clock.now(), clock.steady()];
    const query = { target: this.#target, withUrls: this.#withUrls, known: this.#table?.value ?? new Map() };
    try {
      return { value: await fetchTable(this.#api, query), at, tookMs: clock.steady() - startedAt };
    } catch (error) {
      if (error instanceof NotFound) return error;
      throw error;
    }
  }

  #keepTable(table: Fetched<Table>, builds: readonly ApiBuild[]): void {
    this.#table = table;
    if (!this.#services.policy.isStatusLine) return;
    const notable = builds.filter(({ state }) => state !== "succeeded");
    this.#tables.set(this.#tableKey, { ...table, value: { rows: [...table.value], builds: notable } });
  }

  #isOutdated({ value: table, at }: Fetched<Table>, builds: readonly ApiBuild[]): boolean {
    const hasNews = builds.some((build) => isUnfinished(build) || this.#listed.get(build.id)?.state !== build.state);
    const isOld = this.#services.clock.now() - at > oldestTableMs;
    return hasNews || isOld || [...table.values()].some(({ cells }) => !cells.every(isCellFinal));
  }

  #combine(table: Table, builds: readonly ApiBuild[], at: number): Survey {
    // Failures and cancels that the list is no longer read back to still bear on the table.
    const reach = builds.at(-1)?.id ?? Number.POSITIVE_INFINITY;
    const older = [...this.#listed.values()].filter(
      (build) => build.id < reach && /^(?:failed|canceled)$/.test(build.state),
    );
    const listed = new Map([...builds, ...older].map((build) => [build.id, build]));
    for (const build of builds)
      if (isUnfinished(build) && !build.source_package.name) this.#wasUnfinished.add(build.id);
    const rows = completeTable(table, listed, this.#wasUnfinished);
    for (const build of older) if (!isInRows(build, rows)) listed.delete(build.id);
    this.#listed = listed;
    return { rows, listed, at };
  }

  #noteDepth({ builds, ids }: BuildList, { rows }: Survey, hasTable: boolean): void {
    const depthFor = (needed: readonly ApiBuild[]): Depth => {
      const floor = (needed.at(-1)?.id ?? (ids[0] ?? 0) + 1) - 1;
      return { floor, expected: ids.filter((id) => id > floor).length };
    };
    const isFirst = this.#depth === undefined;
    this.#depth = depthFor(builds.filter(isUnfinished));
    if (!isFirst) return;
    // Another process knows nothing yet, so it must also see the latest build, and what the table lacks: source failures and cancels.
    const isMissedByTable = (build: ApiBuild): boolean =>
      (build.state === "canceled" || (build.state === "failed" && build.source_package.version === null)) &&
      (!hasTable || isInRows(build, rows));
    const needed = builds.filter((build, index) => index === 0 || isUnfinished(build) || isMissedByTable(build));
    this.#depths.set(this.#cacheKey, depthFor(needed));
  }
}

function isInRows(build: ApiBuild, rows: Survey["rows"]): boolean {
  return rows.get(rowNameOf(build))?.cells.some(({ buildId }) => buildId === build.id) ?? false;
}
