import type { CoprApi } from "../../../copr/api.ts";
import { stateOfApi } from "../../../copr/states.ts";
import { type Cell, fetchTable, type Table, type TableRow } from "../../../copr/table.ts";
import { buildPageUrl, type ProjectTarget } from "../../../copr/targets.ts";
import { compareCauses } from "../../../model/comparison.ts";
import { type History, noHistory } from "../../../model/history.ts";
import type { Failure } from "../../../model/verdict.ts";
import type { Services } from "../../services.ts";
import { statusOfFailure } from "./light.ts";
import { Triage } from "./triage.ts";

const oldestTableMs = 10 * 60_000;

/** The project that `--against` names, with which each failure is compared. */
export class OtherProject {
  readonly name: string;
  readonly triage: Triage;
  readonly #target: ProjectTarget;
  readonly #api: CoprApi;
  readonly #services: Services;
  #table: Table = new Map();
  #rows = new Map<string, TableRow>();
  #fetchedAt = Number.NEGATIVE_INFINITY;

  constructor(target: ProjectTarget, api: CoprApi, signal: AbortSignal, services: Services) {
    this.name = `${target.owner}/${target.directory}`;
    this.triage = new Triage(api, signal, services);
    this.#target = target;
    this.#api = api;
    this.#services = services;
  }

  /** Returns whether it was fetched anew. */
  async refresh(): Promise<boolean> {
    const now = this.#services.clock.now();
    if (now - this.#fetchedAt < oldestTableMs) return false;
    this.#table = await fetchTable(this.#api, { target: this.#target, withUrls: true, known: this.#table });
    this.#rows = new Map([...this.#table.values()].map((row) => [row.name, row]));
    this.#fetchedAt = now;
    return true;
  }

  /** `"unread"` until `onRead` is called; `undefined` where the other project has no result yet. */
  compare(name: string, chroot: string, failure: Failure, onRead: () => void): History | "unread" | undefined {
    const cell = this.#rows.get(name)?.cells.find((each) => each.chroot === chroot);
    const state = cell && stateOfApi(cell.word);
    if (!cell || state === "skipped") return { ...noHistory, change: "first-build" };
    const previousBuild = cell.buildId;
    if (state === "succeeded" || state === "forked") {
      const lastGoodUrl = buildPageUrl(this.#api.instance, previousBuild);
      return { ...noHistory, change: "regression", previousBuild, lastGoodBuild: previousBuild, lastGoodUrl };
    }
    const before = state === "failed" ? this.#failureOf(cell, onRead) : undefined;
    if (before === "unread" || before === undefined) return before;
    return { ...noHistory, change: compareCauses(before, failure), previousBuild };
  }

  #failureOf(cell: Cell, onRead: () => void): Failure | "unread" | null {
    this.triage.request({ cell, needsBackend: false, isOnScreen: false, onRead });
    const logs = this.triage.logsOf(cell);
    return logs ? statusOfFailure(cell, logs).failure : "unread";
  }
}
