import { coprRoles } from "../copr/log-files.ts";
import type { LogSource } from "../follow/chunk.ts";
import type { LogPages } from "../model/log-pages.ts";
import type { Chroot, ChrootInBuild, Snapshot } from "../model/snapshot.ts";
import type { Store, Tail } from "../model/store.ts";
import { stateOf } from "../model/verdict.ts";
import type { LogRole } from "../model/vocabulary.ts";
import { webUrl } from "../net/http.ts";
import { PagedLog } from "../pager/paged-log.ts";
import { Notifier } from "../time/notifier.ts";
import type { ChrootWatch } from "./chroot/chroot-watch.ts";
import { remotePlaces } from "./chroot/places.ts";
import { splitTail } from "./log/content.ts";
import type { OnScreen, Services } from "./services.ts";
import { type Spacing, spacingAfter } from "./spacing.ts";
import { Patches } from "./specs/patches.ts";
import { Submissions } from "./submissions.ts";
import { BadFilter, compileFilters, Filters, type FilterTexts } from "./targets/filters.ts";
import { openTargets, type TargetSetup } from "./targets/open.ts";
import { combineTargets } from "./targets/snapshot.ts";
import { refusedTarget, type TargetList, type TargetWatch } from "./targets/target-watch.ts";

const tickMs = 1000;

export type SessionSetup = Omit<Services, "changed" | "checked" | "streamed" | "onScreen" | "polls"> & {
  readonly label: Snapshot["label"];
};

/** Everything that is being watched, as one store of snapshots. */
export class Session implements Store {
  readonly subscribe: Store["subscribe"];
  readonly #services: Services;
  readonly #label: Snapshot["label"];
  readonly #notifier: Notifier;
  readonly #patches: Patches;
  readonly #submissions: Submissions;
  readonly #targets = new Set<TargetWatch>();
  #filters = new Filters();
  #spacing: Spacing = { usualMs: 0, streamingMs: 0 };
  /** Something has changed since the last review. The clock's tick does not count. */
  #hadNews = false;
  #cancelTick = (): void => {};
  #onScreen: OnScreen | null = null;
  #snapshot: Snapshot;

  constructor({ label, ...services }: SessionSetup) {
    this.#label = label;
    this.#notifier = new Notifier(
      services.clock,
      () => this.#review(),
      () => this.#spacing.usualMs,
    );
    this.subscribe = this.#notifier.subscribe;
    this.#services = {
      ...services,
      changed: this.refresh,
      checked: this.#notifier.request,
      streamed: () => this.#notifier.requestWithin(this.#spacing.streamingMs),
      onScreen: () => this.#onScreen,
      polls: new Set(),
    };
    this.#patches = new Patches(this.#services);
    this.#submissions = new Submissions(this.#services);
    this.#snapshot = this.describe();
  }

  readonly snapshot = (): Snapshot => this.#snapshot;

  /** Asks for a review, and a notification after it. */
  readonly refresh = (): void => {
    this.#hadNews = true;
    this.#notifier.request();
  };

  async open(targets: TargetSetup, filters: FilterTexts): Promise<void> {
    this.#tick();
    const list: TargetList = {
      add: (target) => {
        this.#targets.add(target);
        this.refresh();
      },
      remove: (target) => this.#targets.delete(target),
    };
    try {
      this.#filters = await compileFilters(filters);
    } catch (error) {
      if (!(error instanceof BadFilter)) throw error;
      return list.add(refusedTarget(error.message));
    }
    await openTargets(targets, list, this.#filters, this.#services);
  }

  /**
   * Whether the watch has one chroot and is sure to get no more. A build has its source build too, and a project or a
   * pipe may lead to more.
   */
  get hasOneChroot(): boolean {
    const [only, ...others] = this.#targets;
    return others.length === 0 && only?.chroots[0]?.facts.api === null;
  }

  /** Makes a fresh snapshot, without storing it or notifying any subscriber. */
  describe(): Snapshot {
    return this.#withLookups(this.#combine());
  }

  tail(key: string, count: number): Tail {
    const watched = this.#chroots().find((chroot) => chroot.key === key);
    return splitTail(watched?.tail(count) ?? []);
  }

  logsOf(chroot: Chroot): LogRole[] {
    return [...this.#viewable(chroot).keys()];
  }

  openLog(chroot: Chroot, role: LogRole): LogPages | null {
    const source = this.#viewable(chroot).get(role);
    const { diagnose, clock, crash } = this.#services;
    return source ? new PagedLog(source, diagnose, clock, crash) : null;
  }

  setOnScreen(chroots: readonly ChrootInBuild[]): void {
    const old = this.#onScreen?.keys;
    const keys = new Set(chroots.map(({ chroot }) => chroot.key));
    if (old?.size === keys.size && [...keys].every((key) => old.has(key))) return;
    const buildKeys = new Set(chroots.map(({ build }) => build.key));
    this.#onScreen = { keys, buildKeys, since: this.#services.clock.now() };
    this.refresh();
  }

  readAllFailures(projectKey: string): void {
    for (const target of this.#targets) target.readAllFailures?.(projectKey);
  }

  /** Brings every poll forward, as far as the least period of each allows. */
  pollNow(): void {
    for (const poll of this.#services.polls) poll.hurry();
    this.refresh();
  }

  /** Stops all watching, and returns the last snapshot. */
  stop(): Snapshot {
    this.#cancelTick();
    this.#notifier.stop();
    for (const target of this.#targets) target.stop();
    this.#patches.stop();
    this.#submissions.stop();
    return this.describe();
  }

  #combine(): Snapshot {
    const statuses = [...this.#targets].map((target) => target.status());
    return { ...combineTargets(statuses, this.#filters), now: this.#services.clock.now(), label: this.#label };
  }

  #withLookups(snapshot: Snapshot): Snapshot {
    return this.#submissions.addTo(this.#patches.addTo(snapshot));
  }

  #tick(): void {
    this.#cancelTick = this.#services.clock.after(tickMs, () => {
      this.#notifier.request();
      this.#tick();
    });
  }

  #chroots(): ChrootWatch[] {
    return [...this.#targets].flatMap(({ chroots }) => chroots);
  }

  #viewable({ key, fileKey, resultsUrl, failure }: Chroot): Map<LogRole, LogSource> {
    const watched = this.#chroots()
      .find((watch) => watch.key === (fileKey ?? key))
      ?.viewable();
    if (watched?.size) return watched;
    // Most rows of a project have no watch, and a chroot that was never built has only the logs of its source stage.
    const url = webUrl(resultsUrl ?? failure?.log ?? "");
    const logs = url ? remotePlaces(url, this.#services, coprRoles).logs : [];
    return new Map(logs.flatMap(({ role, source }) => (role === "lone" ? [] : [[role, source]])));
  }

  #review(): void {
    const size = [...this.#targets].reduce((sum, target) => sum + target.size, 0);
    for (const target of this.#targets) target.review(size > 1);
    const [snapshot, chroots] = [this.#combine(), this.#chroots()];
    const failed = chroots.filter(({ plan }) => plan.observation.isSettled && stateOf(plan.observation) === "failed");
    this.#patches.review(snapshot, new Set(failed.map(({ key }) => key)));
    this.#submissions.review(snapshot);
    this.#snapshot = this.#withLookups(snapshot);
    this.#spacing = spacingAfter(this.#snapshot, chroots, this.#hadNews, this.#services);
    this.#hadNews = false;
  }
}
