import { CoprApi } from "../../copr/api.ts";
import { listBuilds } from "../../copr/project.ts";
import type { ApiBuild } from "../../copr/schemas.ts";
import { stateOfApi } from "../../copr/states.ts";
import { otherReading, type ProjectTarget } from "../../copr/targets.ts";
import { isFinal } from "../../model/vocabulary.ts";
import type { PollOutcome } from "../../net/poller.ts";
import { describeProblem } from "../problem.ts";
import type { Services } from "../services.ts";
import { ApiPoll } from "./api-poll.ts";
import type { BuildWatch } from "./build.ts";
import type { Filters } from "./filters.ts";
import type { TargetStatus, TargetWatch } from "./target-watch.ts";

const keptFinishedBuilds = 20;

export interface ProjectAddress {
  readonly instance: URL;
  readonly target: ProjectTarget;
  readonly builds: { add(id: number): BuildWatch; remove(build: BuildWatch): void };
}

/** Picks a project's builds: the unfinished ones, else the latest; with `--stay`, each new one too. */
export class ProjectWatch implements TargetWatch {
  readonly chroots = [];
  readonly #target: ProjectTarget;
  readonly #name: string;
  readonly #list: ProjectAddress["builds"];
  readonly #filters: Filters;
  readonly #services: Services;
  readonly #poll: ApiPoll;
  readonly #api: CoprApi;
  /** Oldest first. */
  #builds: BuildWatch[] = [];
  /** The latest builds, held back while an unfinished one may still turn out to be of a wanted package. */
  #latest: ApiBuild[] = [];
  #packages: string[] = [];
  #newestId: number | null = null;
  #error: string | undefined;

  constructor({ instance, target, builds }: ProjectAddress, filters: Filters, services: Services) {
    this.#target = target;
    this.#name = `${target.owner}/${target.directory}`;
    this.#list = builds;
    this.#filters = filters;
    this.#services = services;
    this.#poll = new ApiPoll(services);
    this.#api = new CoprApi(instance, services.http, this.#poll.signal);
  }

  get size(): number {
    return Number(this.#builds.length === 0);
  }

  review(): void {
    this.#poll.start(() => (this.#newestId === null ? this.#pickFirst() : this.#pickNew(this.#newestId)));
    const problem = this.#error ? null : this.#poll.review();
    if (problem) {
      this.#error = describeProblem(
        `${this.#name} at ${this.#api.instance.host}`,
        problem,
        this.#target.instance ? null : otherReading(this.#name),
      );
      this.stop();
    }
    if (this.#builds.every(({ isExcluded }) => isExcluded)) this.#watch(this.#latest.splice(0));
    if (!this.#services.policy.stays) return;
    const finished = this.#builds.filter((build) => build.status().isDone);
    const shown = finished.filter(({ isExcluded }) => !isExcluded).slice(-keptFinishedBuilds);
    // Builds that the filters exclude stay only as long as they are needed to say what there is instead.
    const kept = shown.length > 0 ? shown : finished.slice(-keptFinishedBuilds);
    const dropped = finished.filter((build) => !kept.includes(build));
    for (const build of dropped) this.#list.remove(build);
    this.#builds = this.#builds.filter((build) => !dropped.includes(build));
  }

  status(): TargetStatus {
    if (this.#error) return { error: this.#error, isReady: true, isDone: true };
    if (this.#newestId === null)
      return { awaited: this.#poll.asking(`the builds of ${this.#name}`), isReady: false, isDone: false };
    const choices = { packages: this.#packages, chroots: [] };
    const { stays, waitsForTargets } = this.#services.policy;
    const isAwaited = this.#builds.length === 0 && (stays || waitsForTargets);
    const awaited = isAwaited ? `waiting for a build in ${this.#name}` : undefined;
    return { choices, awaited, isReady: true, isDone: !this.#wantsMore() };
  }

  stop(): void {
    this.#poll.stop();
  }

  #wantsMore(): boolean {
    const { stays: stay, waitsForTargets: wait } = this.#services.policy;
    const matchesNothing = this.#builds.every(({ isExcluded }) => isExcluded) && this.#packages.length > 0;
    return (stay && !matchesNothing) || (wait && this.#builds.length === 0 && !matchesNothing);
  }

  async #pickFirst(): Promise<PollOutcome> {
    const filters = this.#filters;
    const { stays, waitsForTargets } = this.#services.policy;
    const { builds, newestId } = await listBuilds(this.#api, this.#target);
    const latest = filters.packages.length === 0 ? builds.slice(0, 1) : await this.#latestOfPackages(builds);
    const unfinished = builds.filter((build) => !isFinal(stateOfApi(build.state)) && this.#mayBeWanted(build));
    this.#packages = [...new Set([...builds, ...latest].flatMap((build) => build.source_package.name ?? []))];
    this.#newestId = newestId;
    if (unfinished.length > 0 && filters.packages.length > 0)
      this.#latest = latest.filter((build) => !unfinished.includes(build));
    this.#watch(unfinished.length > 0 ? unfinished : latest);
    if (this.#builds.length === 0 && this.#packages.length === 0 && !stays && !waitsForTargets) {
      const message = `no builds${this.#target.package ? ` of ${this.#target.package}` : ""} there`;
      this.#error = describeProblem(this.#name, { message, advice: "Check the name, or add --stay to wait for one." });
    }
    return this.#wantsMore() ? "news" : "finished";
  }

  async #latestOfPackages(newest: readonly ApiBuild[]): Promise<ApiBuild[]> {
    const latest: ApiBuild[] = [];
    for (const name of this.#filters.packages) {
      const isOfPackage = (build: ApiBuild): boolean => build.source_package.name === name;
      const build =
        newest.find(isOfPackage) ??
        (await listBuilds(this.#api, this.#target, { package: name })).builds.find(isOfPackage);
      if (build) latest.push(build);
    }
    return latest;
  }

  async #pickNew(afterId: number): Promise<PollOutcome> {
    const { builds, newestId } = await listBuilds(this.#api, this.#target, { afterId });
    this.#newestId = newestId;
    this.#watch(builds.filter((build) => this.#mayBeWanted(build)));
    if (!this.#wantsMore()) return "finished";
    return builds.length > 0 ? "news" : "quiet";
  }

  #mayBeWanted(build: ApiBuild): boolean {
    return this.#filters.wantsPackage(build.source_package.name ?? undefined);
  }

  #watch(builds: readonly ApiBuild[]): void {
    for (const { id } of builds.toSorted((a, b) => a.id - b.id)) this.#builds.push(this.#list.add(id));
  }
}
