import type { Chroot } from "../../../../model/snapshot.ts";
import { isFinal } from "../../../../model/vocabulary.ts";
import type { Priority } from "../../../../net/host-queue.ts";
import type { ChrootWatch } from "../../../chroot/chroot-watch.ts";
import { Archive } from "../../../history/archive.ts";
import type { Services } from "../../../services.ts";
import { BuildWatch } from "../../build.ts";
import type { Filters } from "../../filters.ts";
import type { TargetStatus } from "../../target-watch.ts";
import type { ProjectApi } from "../fetch/surveyor.ts";
import type { CellLogs, Learned, Read } from "../rows/learned.ts";
import { fetchCellLogs, withoutBuildroots } from "./cell-logs.ts";
import { ReadQueue } from "./read-queue.ts";

export interface ReaderSetup {
  readonly project: ProjectApi;
  readonly control: ProjectApi | null;
  readonly filters: Filters;
  readonly signal: AbortSignal;
}

/** Reads what the survey does not tell: the logs of finished cells, and a few builds in full. */
export class Reader {
  readonly #setup: ReaderSetup;
  readonly #services: Services;
  readonly #queue: ReadQueue;
  readonly #archive: Archive;
  readonly #watches = new Map<number, BuildWatch>();
  readonly #learned = new Map<number, Learned>();
  #learnedCopy: ReadonlyMap<number, Learned> | null = null;
  #onScreen: ReadonlySet<number> = new Set();

  constructor(setup: ReaderSetup, services: Services) {
    this.#setup = setup;
    this.#services = services;
    this.#archive = new Archive(services);
    const onRead = (read: Read, logs: CellLogs): void => this.#keep(read, logs);
    this.#queue = new ReadQueue({ fetch: (read) => this.#fetch(read), onRead, signal: setup.signal }, services);
  }

  /** What has been learned, by build id. The map stays the same object until something new is learned. */
  get learned(): ReadonlyMap<number, Learned> {
    this.#learnedCopy ??= new Map(this.#learned);
    return this.#learnedCopy;
  }

  get chroots(): ChrootWatch[] {
    return [...this.#watches.values()].flatMap(({ chroots }) => chroots);
  }

  /** Gives each wanted build a full watch. A watch that is done costs nothing, and stays while `isKept` says so. */
  watch(wanted: ReadonlySet<number>, isKept: (id: number) => boolean, isOneOfMany: boolean): void {
    for (const id of new Set([...wanted, ...this.#watches.keys()])) {
      const { watched, settled } = this.#learned.get(id) ?? {};
      if (watched && !wanted.has(id) && !(watched.isDone ? isKept(id) : isExplaining(watched))) {
        this.#watches.get(id)?.stop();
        this.#watches.delete(id);
        this.#learn(id, { watched: undefined });
      } else if (!watched?.isDone) {
        const watch = this.#watches.get(id) ?? this.#create(id);
        this.#watches.set(id, watch);
        watch.review(isOneOfMany);
        const status = watch.status();
        const fresh = chrootsOf(status).flatMap((chroot) => (chroot.isSettled ? [[chroot.name, chroot] as const] : []));
        this.#learn(id, { watched: status, settled: new Map([...(settled ?? []), ...fresh]) });
      }
    }
  }

  /** Queues the wanted reads, with those of the builds on screen first. */
  read(wanted: readonly Read[], onScreen: ReadonlySet<number>): void {
    this.#onScreen = onScreen;
    this.#queue.review([...wanted.filter(({ buildId }) => onScreen.has(buildId)), ...wanted]);
  }

  forgetAllBut(isKept: (id: number) => boolean): void {
    for (const id of this.#learned.keys()) if (!isKept(id) && !this.#watches.has(id)) this.#learned.delete(id);
    this.#queue.forgetAllBut(isKept);
    this.#learnedCopy = null;
  }

  stop(): void {
    for (const watch of this.#watches.values()) watch.stop();
  }

  #create(id: number): BuildWatch {
    const { project, control, filters } = this.#setup;
    const address = { instance: project.api.instance, id, isKnown: true, past: control ? null : ("earlier" as const) };
    return new BuildWatch(address, filters, this.#services);
  }

  #fetch(read: Read): Promise<CellLogs> {
    const { project, control, signal } = this.#setup;
    const priority = (): Priority => (this.#onScreen.has(read.buildId) ? "urgent" : "background");
    const { api } = (read.side === "control" && control) || project;
    return fetchCellLogs(read, api, this.#archive, { signal, priority });
  }

  #keep({ buildId, key }: Read, found: CellLogs): void {
    const kept = this.#setup.control ? found : { ...found, logs: found.logs.map(withoutBuildroots) };
    this.#learn(buildId, { logs: new Map([...(this.#learned.get(buildId)?.logs ?? []), [key, kept]]) });
    this.#services.changed();
  }

  #learn(id: number, news: Learned): void {
    this.#learned.set(id, { ...this.#learned.get(id), ...news });
    this.#learnedCopy = null;
  }
}

function chrootsOf({ builds }: TargetStatus): readonly Chroot[] {
  return builds?.[0]?.chroots ?? [];
}

/** Whether a watch has seen a verdict that the table may not have yet, and is still reading the logs for it. */
function isExplaining(status: TargetStatus): boolean {
  return chrootsOf(status).some(
    ({ state, isSettled, awaitsHistory }) => isFinal(state) && (!isSettled || awaitsHistory),
  );
}
