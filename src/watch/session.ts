import { joinBuilds, type Snapshot } from "../model/snapshot.ts";
import type { LogPages, Store } from "../model/store.ts";
import { combineStates } from "../model/verdict.ts";
import { type LogKind, sourceChroot } from "../model/vocabulary.ts";
import type { Http } from "../net/http.ts";
import type { ChrootWatch } from "./chroot-watch.ts";
import type { Context, Subject, WatchOptions } from "./context.ts";
import type { Filters } from "./filters.ts";
import { Notifier } from "./notifier.ts";
import { PagedLog } from "./paged-log.ts";

const tickMs = 1000;
const baseSpacingMs = 80;

export interface SessionSetup {
  readonly options: WatchOptions;
  readonly filters: Filters;
  readonly http: Http;
  readonly label: Snapshot["label"];
  readonly crash: (error: unknown) => void;
}

/** Everything that is being watched, as one store of snapshots. */
export class Session implements Store {
  readonly context: Context;
  readonly #subjects = new Set<Subject>();
  readonly #label: Snapshot["label"];
  readonly #notifier = new Notifier(
    () => this.#refresh(),
    () => this.#spacingMs,
  );
  readonly #ticker = setInterval(this.#notifier.request, tickMs);
  #spacingMs = 0;
  #onScreen: ReadonlySet<string> | null = null;
  #snapshot: Snapshot;

  constructor({ label, ...shared }: SessionSetup) {
    this.#label = label;
    this.context = {
      ...shared,
      changed: this.#notifier.request,
      isOnScreen: (key) => this.#onScreen?.has(key) ?? true,
      chrootCount: () => this.#countChroots(),
    };
    this.#snapshot = this.#describe(Date.now());
  }

  readonly snapshot = (): Snapshot => this.#snapshot;
  readonly subscribe = this.#notifier.subscribe;

  add(subject: Subject): void {
    this.#subjects.add(subject);
    this.#notifier.request();
  }

  remove(subject: Subject): void {
    subject.stop();
    this.#subjects.delete(subject);
  }

  tail(key: string, count: number): string[] {
    return this.#find(key)?.tail(count) ?? [];
  }

  logsOf(key: string): LogKind[] {
    return (["builder", "backend"] as const).filter((kind) => this.#find(key)?.logs?.sourceOf(kind));
  }

  openLog(key: string, kind: LogKind): LogPages | null {
    const source = this.#find(key)?.logs?.sourceOf(kind);
    return source ? new PagedLog(source, this.context.crash) : null;
  }

  setOnScreen(keys: readonly string[]): void {
    this.#onScreen = new Set(keys);
  }

  /** Returns the last snapshot. */
  stop(): Snapshot {
    clearInterval(this.#ticker);
    this.#notifier.stop();
    this.#snapshot = this.#describe(Date.now());
    for (const subject of this.#subjects) subject.stop();
    return this.#snapshot;
  }

  #find(key: string): ChrootWatch | undefined {
    return [...this.#subjects].flatMap(({ chroots }) => chroots).find((chroot) => chroot.key === key);
  }

  /** A target that has not answered yet counts as one. */
  #countChroots(): number {
    const now = Date.now();
    let count = 0;
    for (const subject of this.#subjects) {
      const real = subject.chroots.filter(({ reported }) => reported.chroot !== sourceChroot).length;
      count += real || Number(subject.chroots.length > 0 || subject.status(now).awaited !== undefined);
    }
    return count;
  }

  #refresh(): void {
    const now = Date.now();
    for (const subject of this.#subjects) subject.review(now);
    this.#snapshot = this.#describe(now);
    const chrootCount = this.#snapshot.builds.reduce((sum, { chroots }) => sum + chroots.length, 0);
    // One short read takes several reviews, each opening the next log; nothing is drawn in between.
    this.#spacingMs = (this.context.options.once || !this.#snapshot.isReady ? 0 : baseSpacingMs) + chrootCount;
    if (this.#snapshot.builds.some(({ chroots }) => chroots.some(({ readingShare }) => readingShare !== null))) {
      this.#spacingMs += baseSpacingMs;
    }
  }

  #describe(now: number): Snapshot {
    const statuses = [...this.#subjects].map((subject) => subject.status(now));
    const builds = joinBuilds(statuses.flatMap(({ build }) => build ?? []));
    const awaited = statuses.flatMap((status) => status.awaited ?? []);
    const offers = statuses.flatMap(({ offer, isDone }) => offer ?? (isDone ? [] : {}));
    const hasSubjects = statuses.length > 0;
    return {
      now,
      state: combineStates([...builds.map(({ state }) => state), ...awaited.map(() => "pending" as const)]),
      builds,
      errors: [...statuses.flatMap(({ error }) => error ?? []), ...this.context.filters.errors(offers)],
      awaited,
      isReady: hasSubjects && statuses.every(({ isReady }) => isReady),
      isDone: hasSubjects && statuses.every(({ isDone }) => isDone),
      label: this.#label,
    };
  }
}
