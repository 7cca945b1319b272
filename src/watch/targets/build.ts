import { CoprApi } from "../../copr/api.ts";
import { type ArchRules, archRuleFor } from "../../copr/arch-rules.ts";
import { EarlierBuilds } from "../../copr/previous.ts";
import { type ApiBuild, sourceUrlOf } from "../../copr/schemas.ts";
import { isSourceWorthAsking, learnSource, showsGoodSource, unaskedSource } from "../../copr/source-stage.ts";
import { identityOfBuild, statusesOf } from "../../copr/statuses.ts";
import { buildPageUrl } from "../../copr/targets.ts";
import type { Forecast } from "../../model/estimate/forecast.ts";
import { byLead } from "../../model/estimate/look-ahead.ts";
import { hasFailedWithSource } from "../../model/explain.ts";
import type { ApiStatus } from "../../model/observation.ts";
import type { Build, Published } from "../../model/snapshot.ts";
import { stateOfBuild } from "../../model/verdict.ts";
import { isBad, isFinal, sourceChroot } from "../../model/vocabulary.ts";
import type { PollOutcome } from "../../net/poller.ts";
import { ApiPoll } from "../api-poll.ts";
import { ChrootWatch } from "../chroot/chroot-watch.ts";
import { type FindPast, Histories } from "../history/histories.ts";
import { earlierPast } from "../history/past.ts";
import { Lookup, only } from "../lookup.ts";
import { describeProblem } from "../problem.ts";
import type { Services } from "../services.ts";
import type { Choices, Filters } from "./filters.ts";
import type { TargetStatus, TargetWatch } from "./target-watch.ts";

export interface BuildAddress {
  readonly instance: URL;
  readonly id: number;
  /** A project's list has just shown that the build exists. */
  readonly isKnown: boolean;
  /** The build's entry in that list, which saves the first request. */
  readonly listing?: ApiBuild;
  /** What the build's failures are compared with: its package's earlier builds, what `--against` names, or nothing. */
  readonly past: "earlier" | FindPast | null;
}

/** Watches every chroot of one build, from the source build on, as the API reveals them. */
export class BuildWatch implements TargetWatch {
  readonly url: string;
  readonly #address: BuildAddress;
  readonly #filters: Filters;
  readonly #services: Services;
  readonly #poll: ApiPoll;
  readonly #api: CoprApi;
  readonly #durations: Lookup<ReadonlyMap<string, number>>;
  readonly #published: Lookup<Published>;
  readonly #archRules: Lookup<ArchRules>;
  readonly #watches = new Map<string, ChrootWatch>();
  readonly #histories: Histories;
  #earlier: EarlierBuilds | undefined;
  #build: ApiBuild | null = null;
  #source = unaskedSource;
  /** The API's status of every chroot, even of those that the filters leave out. The source stage comes first. */
  #statuses: readonly ApiStatus[] = [];
  #error: string | undefined;

  constructor(address: BuildAddress, filters: Filters, services: Services) {
    this.url = buildPageUrl(address.instance, address.id);
    this.#address = address;
    this.#filters = filters;
    this.#services = services;
    this.#poll = new ApiPoll(services);
    this.#poll.hasContact = address.isKnown;
    this.#api = new CoprApi(address.instance, services.http, this.#poll.signal);
    this.#histories = new Histories(services);
    this.#durations = new Lookup(services, services.policy.patience.lookupMs);
    this.#published = new Lookup(services, services.policy.patience.lookupMs);
    this.#archRules = new Lookup(services, services.policy.patience.lookupMs);
  }

  get chroots(): readonly ChrootWatch[] {
    return [...this.#watches.values()];
  }

  get size(): number {
    return this.#error || this.isExcluded ? 0 : Math.max(1, this.#watches.size - 1);
  }

  /** Whether the filters leave out the whole build. */
  get isExcluded(): boolean {
    if (!this.#filters.wantsPackage(this.#build?.source_package.name ?? undefined)) return true;
    const [source, ...chroots] = this.#statuses;
    if (!source || chroots.length === 0 || isBad(source.state)) return false;
    return !this.#statuses.some(({ identity }) => this.#filters.wantsChroot(identity.chroot));
  }

  /** Whether the build is left out, or may yet be because its package is not known. */
  get mayBeExcluded(): boolean {
    const isRunning = this.#statuses.length === 0 || this.#statuses.some(({ state }) => !isFinal(state));
    return (
      this.isExcluded || (this.#filters.hasPackages && !this.#build?.source_package.name && isRunning && !this.#error)
    );
  }

  review(isOneOfMany: boolean): void {
    if (this.#error) return;
    this.#poll.start(() => this.#ask());
    const problem = this.#poll.review();
    if (problem) this.#error = describeProblem(`build ${this.#address.id} at ${this.#api.instance.host}`, problem);
    if (problem || this.isExcluded) {
      this.stop();
      return;
    }
    for (const watch of this.#watches.values()) {
      watch.review(isOneOfMany);
      if (watch.plan.expectsApiNews) this.#poll.hurry();
    }
    if (this.#build && this.#services.policy.explains) this.#lookUp(this.#build);
  }

  status(): TargetStatus {
    const error = this.#error;
    if (!this.#build) {
      const awaited = this.#poll.asking(`build ${this.#address.id}`);
      return error ? { errors: [error], isReady: true, isDone: true } : { awaited, isReady: false, isDone: false };
    }
    const choices = this.#choices(this.#build);
    if (this.isExcluded) return { choices, isReady: true, isDone: true };
    const build = this.#describe(this.#build);
    if (error) return { builds: [build], errors: [error], isReady: true, isDone: true };
    const isLookedUp = !this.#lookups.some((part) => part.isWorthWaitingFor);
    return {
      builds: [build],
      choices,
      isReady: isLookedUp && this.chroots.every(({ plan }) => plan.progress.kind !== "first-read"),
      isDone: isLookedUp && build.chroots.every(({ isSettled, state }) => isSettled && isFinal(state)),
    };
  }

  stop(): void {
    for (const part of [this.#poll, ...this.#lookups, ...this.chroots]) part.stop();
  }

  get #lookups(): readonly (Lookup<unknown> | Histories)[] {
    return [this.#durations, this.#published, this.#archRules, this.#histories];
  }

  async #ask(): Promise<PollOutcome> {
    const { id, listing } = this.#address;
    let build = (!this.#build && listing) || (await this.#api.build(id));
    this.#poll.hasContact = true;
    const listed = await this.#api.chroots(id);
    // A build deleted since the first request lists no chroots, which must not undo what they had reached.
    if (listed.length === 0 && build.chroots.length > 0 && this.#build) return "quiet";
    // The source stage can end between the two requests, and a filter must not pass a build whose name is known by now.
    if (!build.source_package.name && showsGoodSource(listed)) build = await this.#api.build(id);
    const needsSource = this.#services.policy.explains || !showsGoodSource(listed);
    if (needsSource && isSourceWorthAsking(build, listed, this.#source)) {
      this.#source = learnSource(this.#source, await this.#api.source(id));
    }
    const statuses = statusesOf(build, listed, this.#source);
    const isSame = JSON.stringify(statuses) === JSON.stringify(this.#statuses);
    [this.#build, this.#statuses] = [build, statuses];
    if (this.isExcluded) return "finished";

    const watched = statuses.filter(
      ({ identity: { chroot } }) => chroot === sourceChroot || this.#filters.wantsChroot(chroot),
    );
    for (const status of watched) this.#tell(status);
    if (watched.every(({ state }) => isFinal(state))) return "finished";
    return isSame ? "quiet" : "news";
  }

  #tell(status: ApiStatus): void {
    const name = status.identity.chroot ?? "";
    const watch = this.#watches.get(name) ?? new ChrootWatch(`${this.url}/${name}`, {}, this.#services);
    this.#watches.set(name, watch);
    watch.tell({ status, now: () => this.#api.now() });
  }

  #lookUp(build: ApiBuild): void {
    const chroots = [...this.#watches].filter(([name]) => name !== sourceChroot);
    if (chroots.length === 0 || !build.source_package.name) return;
    const names = chroots.map(([name]) => name);
    this.#earlier ??= new EarlierBuilds(this.#api, build);
    const earlier = this.#earlier;
    this.#durations.pursue(() => only(earlier.durations(names)));
    const { past, instance } = this.#address;
    const findPast = past === "earlier" ? earlierPast(earlier, instance, this.#services) : past;
    for (const [, watch] of chroots) if (findPast) this.#histories.review(watch, findPast);

    const observations = chroots.map(([, { plan }]) => plan.observation);
    const sourceUrl = this.#statuses[0]?.resultsUrl;
    if (sourceUrl && observations.some(({ api }) => api?.state === "skipped")) {
      this.#archRules.pursue(() => only(this.#api.archRules(sourceUrl)));
    }
    const isPruned = observations.some(({ api, backend }) => api?.state === "succeeded" && !backend);
    if (isPruned && observations.every(({ isSettled }) => isSettled)) {
      const good = names.filter((_, index) => observations[index]?.api?.state === "succeeded");
      this.#published.pursue(() => only(this.#api.published(build, good)));
    }
  }

  #choices({ source_package: { name } }: ApiBuild): Choices {
    const chroots = this.#statuses.flatMap(({ identity }) => identity.chroot ?? []);
    return {
      packages: name === null ? undefined : [name],
      chroots: !this.#filters.wantsPackage(name ?? undefined) ? [] : chroots.length > 1 ? chroots : undefined,
    };
  }

  #describe(build: ApiBuild): Build {
    const source = this.#watches.get(sourceChroot)?.describe();
    const described = [...this.#watches].map(([name, watch]) => {
      const previousSeconds = this.#durations.value?.get(name) ?? null;
      const awaitsSource = hasFailedWithSource(watch.facts.api) && !source?.isSettled;
      const archRule = archRuleFor(name, this.#archRules.value);
      const additions = {
        previousSeconds,
        archRule,
        sourceFailure: source?.failure,
        ...(awaitsSource && { isSettled: false }),
      };
      return { name, watch, chroot: this.#histories.addTo(watch.describe(additions, this.#poll.warning)) };
    });
    const forecasts = new Map<string, Forecast>();
    for (const { name, watch, chroot } of described.toSorted((a, b) => byLead(a.chroot, b.chroot))) {
      forecasts.set(name, watch.lookAhead(chroot, [...forecasts.values()]));
    }
    const chroots = described.map(({ name, chroot }) => ({
      ...chroot,
      estimate: forecasts.get(name)?.estimate,
      mayFail: this.#filters.mayFail(name),
    }));
    return {
      key: this.url,
      identity: { ...identityOfBuild(build), instanceUrl: this.#api.instance.href },
      url: this.url,
      state: stateOfBuild(chroots),
      chroots,
      published: this.#published.value,
      sourceUrl: sourceUrlOf(build, this.#api.now()),
    };
  }
}
