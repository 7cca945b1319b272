import { CoprApi } from "../copr/api.ts";
import { identityOfBuild, reportsOf, stateOfApi } from "../copr/reports.ts";
import type { ApiBuild, ApiSource } from "../copr/schemas.ts";
import { buildPageUrl } from "../copr/targets.ts";
import type { Report } from "../model/observation.ts";
import { combineStates } from "../model/verdict.ts";
import { isBad, isFinal, sourceChroot } from "../model/vocabulary.ts";
import { ApiPoller, type PollResult } from "./api-poller.ts";
import { remoteLogs } from "./chroot-logs.ts";
import { ChrootWatch } from "./chroot-watch.ts";
import type { Context, Subject, SubjectStatus } from "./context.ts";
import { HistoryLookup } from "./history-lookup.ts";
import { targetError } from "./patience.ts";

/** Every chroot of one build, from the source build on, as the API reveals them. */
export class BuildSubject implements Subject {
  readonly url: string;
  readonly #id: number;
  readonly #api: CoprApi;
  readonly #poller: ApiPoller;
  readonly #context: Context;
  readonly #watches = new Map<string, ChrootWatch>();
  #build: ApiBuild | null = null;
  #source: ApiSource | null = null;
  #reports = new Map<string, Report>();
  #history: HistoryLookup | null = null;
  #error: string | undefined;

  /** `isKnown`: a project's list has just shown that this build exists. */
  constructor(instance: URL, id: number, isKnown: boolean, context: Context) {
    this.#poller = new ApiPoller(context, isKnown);
    this.#api = new CoprApi(instance, context.http, this.#poller.signal);
    this.url = buildPageUrl(instance, id);
    this.#id = id;
    this.#context = context;
    this.#poller.start(() => this.#poll());
  }

  get chroots(): readonly ChrootWatch[] {
    return [...this.#watches.values()];
  }

  /** The filters leave nothing of it. */
  get isExcluded(): boolean {
    const { filters } = this.#context;
    if (!filters.wantsPackage(this.#build?.source_package.name ?? undefined)) return true;
    const names = [...this.#reports.keys()];
    const hasBadSource = isBad(this.#reports.get(sourceChroot)?.state ?? "pending");
    return names.length > 1 && !hasBadSource && !names.some((name) => filters.wantsChroot(name));
  }

  review(now: number): void {
    if (this.#error) return;
    const fault = this.#poller.fatalFault(now);
    if (fault) this.#error = targetError(`build ${this.#id} at ${this.#api.instance.host}`, fault);
    if (fault || this.isExcluded) {
      this.stop();
      return;
    }
    for (const [name, watch] of this.#watches) {
      watch.previousSeconds = this.#history?.durations.get(name) ?? null;
      if (!watch.logs && this.#wantsLogs(watch.report)) this.#openLogs(watch);
      watch.review(now);
      if (watch.expectsReport(now)) this.#poller.hurry();
    }
  }

  status(now: number): SubjectStatus {
    const error = this.#error;
    if (!this.#build) {
      return error
        ? { error, isReady: true, isDone: true }
        : { awaited: this.#poller.asking(`build ${this.#id}`), isReady: false, isDone: false };
    }
    const identity = identityOfBuild(this.#build);
    const names = [...this.#reports.keys()];
    const offer = {
      packages: identity.package === undefined ? undefined : [identity.package],
      chroots: !this.#context.filters.wantsPackage(identity.package) ? [] : names.length > 1 ? names : undefined,
    };
    if (this.isExcluded) return { offer, isReady: true, isDone: true };

    const chroots = this.chroots.map((watch) => watch.describe(now, this.#poller.trouble));
    const state = combineStates(chroots.map((chroot) => chroot.state));
    const build = {
      key: this.url,
      identity: { ...identity, instanceUrl: this.#api.instance.href },
      url: this.url,
      state,
      chroots,
    };
    if (error) return { build, error, isReady: true, isDone: true };
    const hasHistory = !this.#history?.isWorthWaitingFor(now);
    const isReady = hasHistory && this.chroots.every((watch) => watch.isReady(now));
    return {
      build,
      offer,
      isReady,
      isDone: hasHistory && chroots.every(({ isSettled, state }) => isSettled && isFinal(state)),
    };
  }

  stop(): void {
    this.#poller.stop();
    for (const watch of this.#watches.values()) watch.logs?.stop();
  }

  /** The chroot list comes last: only one fetched after the source stage ended is sure to be complete. */
  async #poll(): Promise<PollResult> {
    const build = await this.#api.build(this.#id);
    this.#poller.noteContact();
    const source = await this.#fetchSource(build);
    const listed = await this.#api.chroots(this.#id);
    // A build deleted since the first request lists no chroots, which must not undo what they had reached.
    if (listed.length === 0 && build.chroots.length > 0 && this.#build) return "unchanged";
    const reports = reportsOf(build, source, listed, this.#reports.get(sourceChroot));
    const isSame = JSON.stringify([...reports]) === JSON.stringify([...this.#reports]);
    [this.#build, this.#source, this.#reports] = [build, source, reports];
    if (this.isExcluded) return "finished";
    for (const [name, report] of reports) {
      if (name === sourceChroot || this.#context.filters.wantsChroot(name)) this.#update(name, report, build);
    }
    this.#lookUpHistory(build);
    if (this.chroots.every(({ report }) => report && isFinal(report.state))) return "finished";
    return isSame ? "unchanged" : "changed";
  }

  async #fetchSource(build: ApiBuild): Promise<ApiSource | null> {
    if (this.#source && isFinal(stateOfApi(this.#source.state))) return this.#source;
    const source = await this.#api.source(this.#id);
    // The route's 500 is normal while there is no directory, but a passing one on the last poll would cost the logs.
    const isLastChance = build.state === "failed" || build.state === "succeeded";
    return source ?? (isLastChance ? await this.#api.source(this.#id) : null);
  }

  #update(name: string, report: Report, build: ApiBuild): void {
    const watch = this.#watches.get(name) ?? new ChrootWatch(`${this.url}/${name}`, {}, this.#context);
    this.#watches.set(name, watch);
    const old = watch.report;
    const loggedVerdict = watch.logs?.slots.backend?.status === "ended" ? watch.observe().backend?.verdict : undefined;
    const isRescheduled =
      old?.resultsUrl !== report.resultsUrl || (old.startedAt ?? report.startedAt) !== report.startedAt;
    // A gzipped log that was met before the final state may be left over from an earlier run.
    const isLeftOver = loggedVerdict !== undefined && old?.state !== report.state && loggedVerdict !== report.state;
    if (isRescheduled || isLeftOver || (watch.isSettled && old?.state !== report.state)) watch.setLogs(null);
    // The API does not say when a chroot began to wait, but a change that was seen does.
    const waitingSince = old && (old.word === report.word ? old.waitingSince : Date.now());
    watch.report = { ...report, waitingSince: waitingSince ?? report.waitingSince };
    watch.reported = { ...identityOfBuild(build), chroot: name };
    watch.reportedAt = Date.now();
  }

  #wantsLogs(report: Report | null): boolean {
    const { options, chrootCount } = this.#context;
    // A fork's logs, where there are any, tell of the build that it was copied from.
    if (!report?.resultsUrl || report.state === "forked") return false;
    return !options.glance || (chrootCount() === 1 && !isFinal(report.state));
  }

  #openLogs(watch: ChrootWatch): void {
    if (watch.report?.resultsUrl) watch.setLogs(remoteLogs(new URL(watch.report.resultsUrl), this.#context));
  }

  #lookUpHistory(build: ApiBuild): void {
    const names = [...this.#watches.keys()].filter((name) => name !== sourceChroot);
    if (names.length === 0 || !build.source_package.name || this.#context.options.glance) return;
    this.#history ??= new HistoryLookup(this.#api, build, names, this.#poller.signal, this.#context);
  }
}
