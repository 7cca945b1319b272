import type { CoprApi } from "../../../copr/api.ts";
import { NotFound } from "../../../copr/not-found.ts";
import { stateOfApi } from "../../../copr/states.ts";
import { fetchTable, type Table, type TableRow } from "../../../copr/table.ts";
import { buildPageUrl, type ProjectTarget } from "../../../copr/targets.ts";
import type { Past } from "../../../model/comparison.ts";
import { outcomeIn } from "../../history/finished-logs.ts";
import type { Services } from "../../services.ts";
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
    this.triage = new Triage({ api, signal, keepsBuildroots: true }, services);
    this.#target = target;
    this.#api = api;
    this.#services = services;
  }

  /** Returns whether it was fetched anew. */
  async refresh(): Promise<boolean> {
    const now = this.#services.clock.now();
    if (now - this.#fetchedAt < oldestTableMs) return false;
    const query = { target: this.#target, withUrls: true, known: this.#table };
    this.#table = await fetchTable(this.#api, query).catch((error: unknown) => {
      if (error instanceof NotFound) error.message = `--against: ${error.message}`;
      throw error;
    });
    this.#rows = new Map([...this.#table.values()].map((row) => [row.name, row]));
    this.#fetchedAt = now;
    return true;
  }

  /** `"unread"` until `onRead` is called; `undefined` where the other project has no result yet. */
  pastOf(name: string, chroot: string, onRead: () => void): Past | "unread" | undefined {
    const cell = this.#rows.get(name)?.cells.find((each) => each.chroot === chroot);
    const state = cell && stateOfApi(cell.word);
    if (!cell || state === "skipped") return { previous: null, reference: null };
    const isGood = state === "succeeded" || state === "forked";
    if (!isGood && state !== "failed") return undefined;

    const { buildId } = cell;
    const known = { buildId, url: buildPageUrl(this.#api.instance, buildId), isGood, failure: null, buildroot: null };
    if (isGood && !cell.resultsUrl) return { previous: known, reference: known };
    this.triage.request({ cell, need: isGood ? "buildroot" : "cause", isOnScreen: false, onRead });
    const logs = this.triage.logsOf(cell)?.logs;
    const outcome = logs && outcomeIn(logs, known);
    return outcome ? { previous: outcome, reference: outcome } : "unread";
  }
}
