import type { CoprApi } from "../../../copr/api.ts";
import type { Cell } from "../../../copr/table.ts";
import { buildPageUrl } from "../../../copr/targets.ts";
import { Fault } from "../../../net/fault.ts";
import { Poller, type PollOutcome } from "../../../net/poller.ts";
import { Archive, type Archived, type ArchiveQuery } from "../../history/archive.ts";
import type { Need } from "../../history/finished-logs.ts";
import type { WholeLog } from "../../log/read-once.ts";
import type { Services } from "../../services.ts";

const readsAtOnce = 4;
/** The cache is read without a pause, and keys must be answered in between. */
const cachedPerReview = 100;
const pace = { quickMs: 1000, slowMs: 1000, hurriedMs: 1000 };
const unreadableForMs = 5 * 60_000;

export interface CellLogs extends Archived {
  readonly buildId: number;
  /** Why there are none. */
  readonly warning: string | null;
}

export interface Job {
  readonly cell: Cell;
  readonly need: Need;
  readonly isOnScreen: boolean;
  readonly onRead: () => void;
}

export interface TriageSetup {
  readonly api: CoprApi;
  readonly signal: AbortSignal;
  /** They are most of a digest, and only a comparison needs them. */
  readonly keepsBuildroots: boolean;
}

/** Reads the logs of a table's finished cells, each once and a few at a time. */
export class Triage {
  readonly #setup: TriageSetup;
  readonly #services: Services;
  readonly #archive: Archive;
  readonly #results = new Map<string, CellLogs>();
  /** The cells of one build share their source stage, and so a key. */
  readonly #waiting = new Map<string, Job[]>();
  readonly #reading = new Set<string>();
  /** Faults are timed across all reads, or a dead server would be waited for anew with each of thousands. */
  #troubleSince: number | null = null;

  constructor(setup: TriageSetup, services: Services) {
    this.#setup = setup;
    this.#services = services;
    this.#archive = new Archive(services);
  }

  get waitingCount(): number {
    return this.#waiting.size;
  }

  logsOf(cell: Cell): CellLogs | undefined {
    return this.#results.get(this.#keyOf(cell));
  }

  request(job: Job): void {
    const key = this.#keyOf(job.cell);
    const result = this.#results.get(key);
    if (result && this.#archive.isCurrent(result)) return;
    const others = this.#waiting.get(key)?.filter(({ cell }) => cell.chroot !== job.cell.chroot) ?? [];
    this.#waiting.set(key, [job, ...others]);
  }

  /** Starts what there is room for, and what is on screen first. */
  review(): void {
    if (this.#reading.size >= readsAtOnce) return;
    const queue = [...this.#waiting].flatMap(([key, [job]]) => (job && !this.#reading.has(key) ? { key, job } : []));
    queue.sort((a, b) => Number(b.job.isOnScreen) - Number(a.job.isOnScreen));
    for (const { key, job } of queue.slice(0, cachedPerReview)) {
      if (this.#reading.size >= readsAtOnce) return;
      const query = { key, need: job.need };
      const cached = this.#archive.cached(query);
      if (cached) this.#finish(key, job, cached);
      else this.#pursue(query, job).catch(this.#services.crash);
    }
  }

  forgetAllBut(isKept: (buildId: number) => boolean): void {
    for (const [key, { buildId }] of this.#results) if (!isKept(buildId)) this.#results.delete(key);
    for (const [key, [job]] of this.#waiting) {
      if (job && !isKept(job.cell.buildId) && !this.#reading.has(key)) this.#waiting.delete(key);
    }
  }

  #keyOf({ resultsUrl, buildId }: Cell): string {
    return resultsUrl ?? buildPageUrl(this.#setup.api.instance, buildId);
  }

  #finish(key: string, { cell }: Job, answer: Archived | Fault): void {
    const { buildId, resultsUrl } = cell;
    if (answer instanceof Fault) {
      const warning = `The logs could not be read: ${answer.message}.`;
      this.#results.set(key, {
        buildId,
        resultsUrl,
        logs: [],
        until: this.#services.clock.now() + unreadableForMs,
        warning,
      });
    } else {
      const logs = this.#setup.keepsBuildroots ? answer.logs : answer.logs.map(withoutBuildroots);
      const warning = logs.length > 0 ? null : "The logs are gone: they were never written, or have been pruned.";
      this.#results.set(key, { ...answer, buildId, logs, warning });
    }
    for (const { onRead } of this.#waiting.get(key) ?? []) onRead();
    this.#waiting.delete(key);
    this.#services.changed();
  }

  async #pursue(query: ArchiveQuery, job: Job): Promise<void> {
    this.#reading.add(query.key);
    const answer = await this.#readPatiently(query, job);
    this.#reading.delete(query.key);
    if (!answer) return;
    this.#finish(query.key, job, answer);
    this.review();
  }

  /** `null` once the watch is over. */
  async #readPatiently(query: ArchiveQuery, { cell, isOnScreen }: Job): Promise<Archived | Fault | null> {
    const { clock, policy } = this.#services;
    const { api, signal } = this.#setup;
    const archive = this.#archive;
    let resultsUrl: string | null | undefined = cell.resultsUrl ?? undefined;
    async function* poll(): AsyncGenerator<Archived, PollOutcome> {
      if (resultsUrl === undefined) resultsUrl = (await api.source(cell.buildId))?.result_url ?? null;
      yield await archive.fetch(query, resultsUrl, { signal, priority: () => (isOnScreen ? "urgent" : "background") });
      return "finished";
    }
    for await (const answer of new Poller(clock, pace, policy.intervalMs).run(poll, signal)) {
      this.#troubleSince = answer instanceof Fault ? (this.#troubleSince ?? clock.now() - answer.waitedMs) : null;
      if (!(answer instanceof Fault) || answer.persistence === "lasting") return answer;
      if (clock.now() - (this.#troubleSince ?? 0) >= policy.patience.lastReadMs) return answer;
    }
    return null;
  }
}

function withoutBuildroots(log: WholeLog): WholeLog {
  const digests = log.digests.map(({ backend, builder }) => ({
    backend,
    builder: builder && { ...builder, buildroot: null },
  }));
  return { ...log, digests };
}
