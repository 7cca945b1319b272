import type { CoprApi } from "../../../copr/api.ts";
import { logFileNames } from "../../../copr/log-files.ts";
import type { Cell } from "../../../copr/table.ts";
import { buildPageUrl } from "../../../copr/targets.ts";
import { Fault } from "../../../net/fault.ts";
import { webUrl } from "../../../net/http.ts";
import { Poller, type PollOutcome } from "../../../net/poller.ts";
import { Cache } from "../../cache.ts";
import { remoteLog } from "../../chroot/places.ts";
import { readWholeLog, type WholeLog } from "../../log/read-once.ts";
import type { Services } from "../../services.ts";

const readsAtOnce = 4;
/** The cache is read without a pause, and keys must be answered in between. */
const cachedPerReview = 100;
const pace = { quickMs: 1000, slowMs: 1000, hurriedMs: 1000 };
const unreadableForMs = 5 * 60_000;
/** Logs that are missing or stop short are all but sure to stay so. */
const incompleteForMs = 3600_000;

/** What a failed cell's logs said: plain data, as it is cached. */
export interface FailureLogs {
  readonly resultsUrl: string | null;
  readonly builder: WholeLog | null;
  readonly backend: WholeLog | null;
  /** Why they could not be read. */
  readonly warning: string | null;
}

export interface Job {
  readonly cell: Cell;
  /** In a canceled build, only `backend.log` tells a failure from the cancel. */
  readonly needsBackend: boolean;
  readonly isOnScreen: boolean;
  readonly onRead: () => void;
}

interface Result {
  readonly buildId: number;
  readonly logs: FailureLogs;
  /** When it is worth another try; `null` for never. */
  readonly until: number | null;
}

/** Reads the logs of each failure once, a few at a time. */
export class Triage {
  readonly #api: CoprApi;
  readonly #signal: AbortSignal;
  readonly #services: Services;
  readonly #cache: Cache<Result>;
  readonly #results = new Map<string, Result>();
  /** The cells of one build share their source stage, and so a key. */
  readonly #waiting = new Map<string, Job[]>();
  readonly #reading = new Set<string>();
  /** Faults are timed across all reads, or a dead server would be waited for anew with each of thousands. */
  #troubleSince: number | null = null;

  constructor(api: CoprApi, signal: AbortSignal, services: Services) {
    this.#api = api;
    this.#signal = signal;
    this.#services = services;
    this.#cache = new Cache(services.policy.cache, "logs");
  }

  get waitingCount(): number {
    return this.#waiting.size;
  }

  logsOf(cell: Cell): FailureLogs | undefined {
    return this.#results.get(this.#keyOf(cell))?.logs;
  }

  request(job: Job): void {
    const key = this.#keyOf(job.cell);
    if (this.#isCurrent(this.#results.get(key))) return;
    const others = this.#waiting.get(key)?.filter(({ cell }) => cell.chroot !== job.cell.chroot) ?? [];
    this.#waiting.set(key, [job, ...others]);
  }

  /** Starts what there is room for. */
  review(): void {
    if (this.#reading.size >= readsAtOnce || this.#waiting.size === this.#reading.size) return;
    const queue = [...this.#waiting].filter(([key]) => !this.#reading.has(key));
    queue.sort(([, [a]], [, [b]]) => Number(b?.isOnScreen) - Number(a?.isOnScreen));
    for (const [key, [job]] of queue.slice(0, cachedPerReview)) {
      if (!job || this.#reading.size >= readsAtOnce) return;
      const cached = this.#cache.get(key);
      if (cached && this.#isCurrent(cached)) this.#finish(key, cached);
      else this.#pursue(key, job).catch(this.#services.crash);
    }
  }

  forgetAllBut(isKept: (buildId: number) => boolean): void {
    for (const [key, { buildId }] of this.#results) if (!isKept(buildId)) this.#results.delete(key);
    for (const [key, [job]] of this.#waiting) {
      if (job && !isKept(job.cell.buildId) && !this.#reading.has(key)) this.#waiting.delete(key);
    }
  }

  #keyOf({ resultsUrl, buildId }: Cell): string {
    return resultsUrl ?? buildPageUrl(this.#api.instance, buildId);
  }

  #isCurrent(result: Result | undefined): boolean {
    return result !== undefined && this.#services.clock.now() < (result.until ?? Number.POSITIVE_INFINITY);
  }

  #finish(key: string, result: Result): void {
    this.#results.set(key, result);
    for (const { onRead } of this.#waiting.get(key) ?? []) onRead();
    this.#waiting.delete(key);
    this.#services.changed();
  }

  async #pursue(key: string, job: Job): Promise<void> {
    this.#reading.add(key);
    const answer = await this.#readPatiently(job);
    this.#reading.delete(key);
    if (!answer) return;
    const { buildId } = job.cell;
    const now = this.#services.clock.now();
    if (answer instanceof Fault) {
      const warning = `The logs could not be read: ${answer.message}.`;
      const logs = { resultsUrl: job.cell.resultsUrl, builder: null, backend: null, warning };
      this.#finish(key, { buildId, logs, until: now + unreadableForMs });
    } else {
      const result = { buildId, logs: answer, until: isComplete(answer) ? null : now + incompleteForMs };
      this.#cache.set(key, result);
      this.#finish(key, result);
    }
    this.review();
  }

  /** `null` once the watch is over. */
  async #readPatiently(job: Job): Promise<FailureLogs | Fault | null> {
    const { clock, policy } = this.#services;
    const read = (): Promise<FailureLogs> => this.#read(job);
    async function* poll(): AsyncGenerator<FailureLogs, PollOutcome> {
      yield await read();
      return "finished";
    }
    for await (const answer of new Poller(clock, pace, policy.intervalMs).run(poll, this.#signal)) {
      this.#troubleSince = answer instanceof Fault ? (this.#troubleSince ?? clock.now() - answer.waitedMs) : null;
      if (!(answer instanceof Fault) || answer.persistence === "lasting") return answer;
      if (clock.now() - (this.#troubleSince ?? 0) >= policy.patience.lastReadMs) return answer;
    }
    return null;
  }

  /** Most failures are the builder's, and then its log alone tells all, in one request. */
  async #read({ cell, needsBackend, isOnScreen }: Job): Promise<FailureLogs> {
    const given = cell.resultsUrl ?? (await this.#api.source(cell.buildId))?.result_url?.replace(/\/?$/, "/");
    const directory = given ? webUrl(given) : null;
    const read = async (name: string): Promise<WholeLog | null> => {
      const priority = isOnScreen ? "urgent" : "background";
      const options = { signal: this.#signal, priority: () => priority, isFinished: true } as const;
      return directory && readWholeLog(remoteLog(new URL(name, directory), this.#services), options);
    };
    const builder = await read(logFileNames.builder);
    const hasTold = builder?.digests.at(-1)?.builder?.verdict === "failed" && !needsBackend;
    const backend = hasTold ? null : await read(logFileNames.backend);
    const warning = builder || backend ? null : "The logs are gone: they were never written, or have been pruned.";
    return { resultsUrl: directory?.href ?? null, builder, backend, warning };
  }
}

function isComplete({ builder, backend }: FailureLogs): boolean {
  return !!backend?.digests.at(-1)?.backend?.verdict || builder?.digests.at(-1)?.builder?.verdict === "failed";
}
