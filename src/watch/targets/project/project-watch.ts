import { CoprApi } from "../../../copr/api.ts";
import { coprRoles } from "../../../copr/log-files.ts";
import type { ApiBuild } from "../../../copr/schemas.ts";
import type { Cell } from "../../../copr/table.ts";
import { buildPagePrefix, otherReading, type ProjectTarget, projectPageUrl } from "../../../copr/targets.ts";
import type { LogSource } from "../../../follow/chunk.ts";
import type { Project } from "../../../model/snapshot.ts";
import type { LogRole } from "../../../model/vocabulary.ts";
import type { PollOutcome } from "../../../net/poller.ts";
import { ApiPoll } from "../../api-poll.ts";
import type { ChrootWatch } from "../../chroot/chroot-watch.ts";
import { remotePlaces } from "../../chroot/places.ts";
import { describeProblem } from "../../problem.ts";
import type { Services } from "../../services.ts";
import { BuildWatch } from "../build.ts";
import type { Choices, Filters } from "../filters.ts";
import type { TargetStatus, TargetWatch } from "../target-watch.ts";
import { OtherProject } from "./against.ts";
import { isUnfinished } from "./cells.ts";
import type { DetailSources } from "./details.ts";
import { Grid } from "./grid.ts";
import { Inquiry } from "./inquiry.ts";
import { LiveBuilds } from "./live.ts";
import { buildsOnScreen, chooseOnScreen } from "./on-screen.ts";
import { choicesOf, failedCellsOf } from "./overview.ts";
import { PickedBuilds } from "./picked.ts";
import { type Survey, Surveyor } from "./survey.ts";
import { Triage } from "./triage.ts";

export interface ProjectAddress {
  readonly instance: URL;
  readonly target: ProjectTarget;
}

/** A project of any size: a table that a few requests keep fresh, and a full watch for only a few of its builds. */
export class ProjectWatch implements TargetWatch {
  readonly #name: string;
  readonly #sources: DetailSources;
  readonly #poll: ApiPoll;
  readonly #surveyor: Surveyor;
  readonly #inquiry: Inquiry;
  readonly #grid: Grid;
  readonly #picked: PickedBuilds;
  #survey: Survey | null = null;
  #choices: Choices = {};
  #failedCells: readonly (readonly Cell[])[] = [];
  #onScreen: readonly number[] = [];
  #liveOnScreen: readonly number[] = [];
  #readsAll: boolean;
  #error: string | undefined;

  constructor(
    { instance, target }: ProjectAddress,
    against: ProjectAddress | null,
    filters: Filters,
    services: Services,
  ) {
    this.#name = `${target.owner}/${target.directory}`;
    this.#poll = new ApiPoll(services);
    const { signal } = this.#poll;
    const apiAt = (url: URL): CoprApi => new CoprApi(url, services.http, signal);
    const hasOther = against && !services.policy.isStatusLine;
    this.#sources = {
      instance,
      target,
      filters,
      services,
      live: new LiveBuilds(
        (id) => new BuildWatch({ instance, id, isKnown: true, past: against ? null : "earlier" }, filters, services),
      ),
      triage: new Triage({ api: apiAt(instance), signal, keepsBuildroots: against !== null }, services),
      other: hasOther ? new OtherProject(against.target, apiAt(against.instance), signal, services) : null,
      touch: (id) => this.#touch(id),
    };
    this.#surveyor = new Surveyor(target, apiAt(instance), filters, services);
    this.#inquiry = new Inquiry(apiAt(instance), services.policy);
    this.#grid = new Grid(this.#sources);
    this.#picked = new PickedBuilds(this.#sources);
    this.#readsAll = services.policy.coversAll && !services.policy.isStatusLine;
  }

  get chroots(): readonly ChrootWatch[] {
    return this.#sources.live.chroots;
  }

  get size(): number {
    const isLarge = this.#sources.services.policy.coversAll || this.#picked.count > 1;
    return isLarge ? 2 : Math.max(1, this.chroots.length - 1);
  }

  review(isOneOfMany: boolean): void {
    if (this.#error) return;
    this.#poll.start(() => this.#ask());
    const problem = this.#poll.review();
    if (problem) {
      const { instance, target } = this.#sources;
      const hint = target.instance ? null : otherReading(this.#name);
      this.#error = describeProblem(`${this.#name} at ${instance.host}`, problem, hint);
      this.stop();
    } else if (this.#survey) {
      this.#update(this.#survey, isOneOfMany);
    }
  }

  status(): TargetStatus {
    const survey = this.#survey;
    const error = this.#error;
    if (!survey) {
      const awaited = this.#poll.asking(`the builds of ${this.#name}`);
      return error ? { errors: [error], isReady: true, isDone: true } : { awaited, isReady: false, isDone: false };
    }
    const { policy } = this.#sources.services;
    const status = policy.coversAll ? this.#statusOfTable() : this.#picked.status(this.#choices);
    const errors = [...(status.errors ?? []), ...(error ? [error] : [])];
    const project = this.#describe(survey);
    if (error) return { builds: status.builds, project, errors, isReady: true, isDone: true };
    if (survey.rows.size === 0 && (policy.coversAll || survey.listed.size === 0) && this.#picked.count === 0) {
      if (policy.stays || policy.waitsForTargets) {
        return { project, awaited: `waiting for a build in ${this.#name}`, isReady: true, isDone: false };
      }
      const { package: name } = this.#sources.target;
      const problem = {
        message: `no builds${name ? ` of ${name}` : ""} ${survey.listed.size > 0 ? "in its enabled chroots" : "there"}`,
        advice: "Check the name, or add --stay to wait for one.",
      };
      return { errors: [describeProblem(this.#name, problem)], isReady: true, isDone: true };
    }
    // Filters that match nothing are an error, which is no use waiting for.
    const staysOn = policy.stays && (status.builds?.length ?? 0) > 0;
    return { ...status, project, errors, isDone: status.isDone && !staysOn };
  }

  stop(): void {
    this.#poll.stop();
    this.#sources.live.stop();
  }

  readAllFailures(projectKey: string): void {
    if (this.#readsAll || projectKey !== this.#key) return;
    this.#readsAll = true;
    this.#grid.touchFailures();
    this.#sources.services.changed();
  }

  viewable(key: string): Map<LogRole, LogSource> | undefined {
    const builds = [...this.#picked.statuses.flatMap(({ builds }) => builds ?? []), ...this.#grid.builds];
    const chroots = builds.filter((build) => key.startsWith(`${build.key}/`)).flatMap((build) => build.chroots);
    const url = chroots.find((chroot) => chroot.key === key)?.resultsUrl;
    if (!url || !URL.canParse(url)) return undefined;
    const { logs } = remotePlaces(new URL(url), this.#sources.services, coprRoles);
    return new Map(logs.flatMap(({ role, source }) => (role === "lone" ? [] : [[role, source]])));
  }

  get #key(): string {
    return projectPageUrl(this.#sources.instance, this.#sources.target);
  }

  async #ask(): Promise<PollOutcome> {
    if (this.#survey && (this.#surveyor.isResting || !this.#needsNews)) return "quiet";
    const { filters, other, services } = this.#sources;
    const needsTable = (builds: readonly ApiBuild[]): boolean =>
      !filters.isEmpty || builds.filter(isUnfinished).length > 1;
    const [survey, isOtherNew] = await Promise.all([this.#surveyor.fetch(needsTable), other?.refresh()]);
    const hasNews = !this.#survey || differs(survey, this.#survey);
    if (services.policy.coversAll) this.#take(survey);
    else {
      const inquired = await this.#inquiry.ask(this.#picked.untold(survey));
      this.#picked.pickFrom(survey);
      this.#take({ ...survey, inquired });
    }
    if (isOtherNew) this.#grid.touchFailures();
    return hasNews ? "news" : "quiet";
  }

  /** A few builds that are all watched in full need no table. */
  get #needsNews(): boolean {
    const { stays, coversAll } = this.#sources.services.policy;
    return stays || coversAll || this.#readsAll || !this.#picked.isFew || this.#picked.count === 0;
  }

  #take(survey: Survey): void {
    const { filters, services, live, triage } = this.#sources;
    const { coversAll, hasScreen } = services.policy;
    this.#survey = survey;
    this.#picked.take(survey);
    if (coversAll || hasScreen) this.#grid.take(survey);

    this.#failedCells = failedCellsOf(survey, filters);
    this.#choices = choicesOf(survey, filters, coversAll);

    const ids = new Set([...survey.rows.values()].flatMap(({ cells }) => cells.map(({ buildId }) => buildId)));
    const isKept = (id: number): boolean => ids.has(id) || this.#picked.has(id);
    live.forgetAllBut(isKept);
    triage.forgetAllBut(isKept);
  }

  #update(survey: Survey, isOneOfMany: boolean): void {
    const { live, triage, other, services, instance } = this.#sources;
    this.#picked.fallBackOnLatest(survey);

    const screen = services.onScreen();
    const onScreen = screen ? buildsOnScreen(screen, buildPagePrefix(instance)) : [];
    for (const id of onScreen) if (!this.#onScreen.includes(id)) this.#grid.touch(id);
    this.#onScreen = onScreen;
    const chosen = screen ? chooseOnScreen(onScreen, screen, (id) => this.#grid.cellsOf(id), services.clock.now()) : [];
    this.#liveOnScreen = chosen.length > 0 ? chosen : this.#liveOnScreen.filter((id) => onScreen.includes(id));
    const wanted = new Set([...this.#picked.chooseLive(), ...this.#liveOnScreen]);
    for (const id of live.review(wanted, isOneOfMany)) this.#touch(id);

    this.#picked.update(survey);
    const isExplainedByWatch = (id: number): boolean => this.#picked.isFew && this.#picked.has(id);
    this.#grid.update(survey, (id) => (this.#readsAll || onScreen.includes(id)) && !isExplainedByWatch(id));
    triage.review();
    other?.triage.review();
  }

  #touch(id: number): void {
    this.#grid.touch(id);
    this.#picked.touch(id);
  }

  #statusOfTable(): TargetStatus {
    const { builds, isSettled } = this.#grid;
    const isReady = this.#unread === 0 && !this.#grid.isBehind;
    return { builds, choices: this.#choices, isReady, isDone: isSettled && isReady };
  }

  get #unread(): number {
    return this.#sources.triage.waitingCount + (this.#sources.other?.triage.waitingCount ?? 0);
  }

  #describe(survey: Survey): Project {
    const { coversAll } = this.#sources.services.policy;
    const { earlierFailures } = this.#picked;
    const isLeftOut = ({ buildId }: Cell): boolean => !this.#picked.has(buildId) && !earlierFailures.has(buildId);
    return {
      key: this.#key,
      name: this.#name,
      url: this.#key,
      coversAll,
      rows: this.#grid.rows,
      chrootNames: this.#grid.chrootNames,
      leftOut: coversAll ? 0 : this.#failedCells.filter((cells) => cells.every(isLeftOut)).length,
      earlierFailures: earlierFailures.size,
      unread: this.#unread,
      against: this.#sources.other?.name ?? null,
      updatedAt: survey.at,
      trouble: this.#poll.warning,
    };
  }
}

function differs(survey: Survey, before: Survey): boolean {
  return survey.rows.size !== before.rows.size || [...survey.rows].some(([name, row]) => before.rows.get(name) !== row);
}
