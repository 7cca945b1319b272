import type { CoprApi } from "../../../../copr/api.ts";
import { fetchTable, type Table, type TableRow } from "../../../../copr/table.ts";
import type { ProjectTarget } from "../../../../copr/targets.ts";
import type { Clock } from "../../../../time/clock.ts";

/** A table this old is fetched again, because nothing but the table shows that a finished build was deleted. */
export const oldestTableMs = 10 * 60_000;

/** One project's table, as it was last fetched. */
export class TableSource {
  table: Table = new Map();
  /** When the table was last fetched, or `null` if it never was. */
  at: number | null = null;
  tookMs = 0;
  readonly #fetch: (known: Table) => Promise<Table>;
  readonly #clock: Clock;

  constructor(api: CoprApi, target: ProjectTarget, withUrls: boolean, clock: Clock) {
    this.#fetch = (known) => fetchTable(api, { target, withUrls, known });
    this.#clock = clock;
  }

  get isOld(): boolean {
    return this.at === null || this.#clock.now() - this.at > oldestTableMs;
  }

  get byPackage(): Map<string | undefined, TableRow> {
    return new Map([...this.table.values()].map((row) => [row.package, row]));
  }

  async refresh(): Promise<void> {
    const [at, startedAt] = [this.#clock.now(), this.#clock.steady()];
    this.table = await this.#fetch(this.table);
    [this.at, this.tookMs] = [at, this.#clock.steady() - startedAt];
  }
}
