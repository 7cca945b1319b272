import { CoprApi } from "../copr/api.ts";
import { listBuilds } from "../copr/project.ts";
import { stateOfApi } from "../copr/reports.ts";
import type { ApiBuild } from "../copr/schemas.ts";
import type { ProjectTarget } from "../copr/targets.ts";
import { isFinal } from "../model/vocabulary.ts";
import { ApiPoller, type PollResult } from "./api-poller.ts";
import type { BuildSubject } from "./build-subject.ts";
import type { Context, Subject, SubjectStatus } from "./context.ts";
import { targetError } from "./patience.ts";

const keptFinishedBuilds = 20;

export interface Roster {
  add(id: number): BuildSubject;
  remove(build: BuildSubject): void;
}

/** Picks a project's builds: the unfinished ones, else the latest; with `--stay`, each new one too. */
export class ProjectSubject implements Subject {
  readonly chroots = [];
  readonly #target: ProjectTarget;
  readonly #name: string;
  readonly #roster: Roster;
  readonly #context: Context;
  readonly #poller: ApiPoller;
  readonly #api: CoprApi;
  /** Oldest first. */
  #builds: BuildSubject[] = [];
  /** The latest builds, held back while an unfinished one may still turn out to be of a wanted package. */
  #latest: ApiBuild[] = [];
  #packages: string[] = [];
  #newestId: number | null = null;
  #error: string | undefined;

  constructor(instance: URL, target: ProjectTarget, roster: Roster, context: Context) {
    this.#target = target;
    this.#name = `${target.owner}/${target.directory}`;
    this.#roster = roster;
    this.#context = context;
    this.#poller = new ApiPoller(context, false);
    this.#api = new CoprApi(instance, context.http, this.#poller.signal);
    this.#poller.start(() => (this.#newestId === null ? this.#pickFirst() : this.#pickNew(this.#newestId)));
  }

  review(now: number): void {
    const fault = this.#error ? null : this.#poller.fatalFault(now);
    if (fault) {
      this.#error = targetError(`${this.#name} at ${this.#api.instance.host}`, fault);
      this.stop();
    }
    if (this.#builds.every(({ isExcluded }) => isExcluded)) this.#watch(this.#latest.splice(0));
    if (!this.#context.options.stay) return;
    const finished = this.#builds.filter((build) => build.status(now).isDone);
    const shown = finished.filter(({ isExcluded }) => !isExcluded).slice(-keptFinishedBuilds);
    // Builds that the filters exclude stay only as long as they are needed to say what there is instead.
    const kept = shown.length > 0 ? shown : finished.slice(-keptFinishedBuilds);
    const dropped = finished.filter((build) => !kept.includes(build));
    for (const build of dropped) this.#roster.remove(build);
    this.#builds = this.#builds.filter((build) => !dropped.includes(build));
  }

  status(): SubjectStatus {
    if (this.#error) return { error: this.#error, isReady: true, isDone: true };
    if (this.#newestId === null)
      return { awaited: this.#poller.asking(`the builds of ${this.#name}`), isReady: false, isDone: false };
    const offer = { packages: this.#packages, chroots: [] };
    const { stay, wait } = this.#context.options;
    const awaited = this.#builds.length === 0 && (stay || wait) ? `waiting for a build in ${this.#name}` : undefined;
    return { offer, awaited, isReady: true, isDone: !this.#wantsMore() };
  }

  stop(): void {
    this.#poller.stop();
  }

  #wantsMore(): boolean {
    const { stay, wait } = this.#context.options;
    const matchesNothing = this.#builds.every(({ isExcluded }) => isExcluded) && this.#packages.length > 0;
    return (stay && !matchesNothing) || (wait && this.#builds.length === 0 && !matchesNothing);
  }

  async #pickFirst(): Promise<PollResult> {
    const { filters, options } = this.#context;
    const { builds, newestId } = await listBuilds(this.#api, this.#target);
    const latest = filters.packages.length === 0 ? builds.slice(0, 1) : await this.#latestOfPackages(builds);
    const unfinished = builds.filter((build) => !isFinal(stateOfApi(build.state)) && this.#mayBeWanted(build));
    this.#packages = [...new Set([...builds, ...latest].flatMap((build) => build.source_package.name ?? []))];
    this.#newestId = newestId;
    if (unfinished.length > 0 && filters.packages.length > 0)
      this.#latest = latest.filter((build) => !unfinished.includes(build));
    this.#watch(unfinished.length > 0 ? unfinished : latest);
    if (this.#builds.length === 0 && this.#packages.length === 0 && !options.stay && !options.wait) {
      const message = `no builds${this.#target.package ? ` of ${this.#target.package}` : ""} there`;
      this.#error = targetError(this.#name, { message, advice: "Check the name, or add --stay to wait for one." });
    }
    return this.#wantsMore() ? "changed" : "finished";
  }

  async #latestOfPackages(newest: readonly ApiBuild[]): Promise<ApiBuild[]> {
    const latest: ApiBuild[] = [];
    for (const name of this.#context.filters.packages) {
      const isOfPackage = (build: ApiBuild): boolean => build.source_package.name === name;
      const build =
        newest.find(isOfPackage) ??
        (await listBuilds(this.#api, this.#target, { package: name })).builds.find(isOfPackage);
      if (build) latest.push(build);
    }
    return latest;
  }

  async #pickNew(afterId: number): Promise<PollResult> {
    const { builds, newestId } = await listBuilds(this.#api, this.#target, { afterId });
    this.#newestId = newestId;
    this.#watch(builds.filter((build) => this.#mayBeWanted(build)));
    if (!this.#wantsMore()) return "finished";
    return builds.length > 0 ? "changed" : "unchanged";
  }

  #mayBeWanted(build: ApiBuild): boolean {
    return this.#context.filters.wantsPackage(build.source_package.name ?? undefined);
  }

  #watch(builds: readonly ApiBuild[]): void {
    for (const { id } of builds.toSorted((a, b) => a.id - b.id)) this.#builds.push(this.#roster.add(id));
  }
}
