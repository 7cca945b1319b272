import type { CoprApi } from "../../../copr/api.ts";
import { type ApiBuild, directoryOf } from "../../../copr/schemas.ts";
import { isUnfinished } from "../../../copr/states.ts";
import type { OwnerTarget } from "../../../copr/targets.ts";
import { plural } from "../../../text/words.ts";
import { Cache } from "../../cache.ts";
import type { Services } from "../../services.ts";
import type { Filters } from "../filters.ts";
import { type Activity, type LatestBuild, newestOf, type OwnerMemory, urgencyOf } from "./activity.ts";
import { type Finder, type Found, foundBuild, type SearchResult } from "./finder.ts";
import { lookAtProject } from "./project-activity.ts";

const maxProjects = 100;
/** A search takes half of a host's connections, so that the builds that it has found are not held up. */
const projectsAtOnce = 4;
/** How many idle projects each later look of a long watch asks. */
const idleProjectsPerLook = 6;
/** With more unfinished builds than this, a directory is watched as a project, whose table costs fewer requests. */
const maxSingleBuilds = 5;
/** A status bar that has not run for this long has missed too much, and asks every project again. */
const longestPauseMs = 5 * 60_000;

type Report = (found: Found) => void;

/** Finds the unfinished builds in an owner's projects. No route lists them, so each project costs a request. */
export class OwnerFinder implements Finder {
  readonly name: string;
  readonly mayFindMore = true;
  readonly #target: OwnerTarget;
  readonly #api: CoprApi;
  readonly #filters: Filters;
  readonly #services: Services;
  readonly #cache: Cache<OwnerMemory>;
  readonly #cacheKey: string;
  /** The projects that this run has asked, with the wanted builds that it last saw in each. */
  readonly #seen = new Map<string, readonly ApiBuild[]>();
  /** The directories that are watched as projects. */
  readonly #watchedAsProjects = new Set<string>();
  #projects: Map<string, Activity | null>;
  #listedAt: number;
  #hasMore: boolean;
  /** Whether the cache of earlier runs is trusted for the projects that this run does not ask. */
  readonly #trustsMemory: boolean;
  /** The id of the newest build at the end of the first look, and `null` until then. */
  #newestAtStart: number | null = null;
  #requests = 0;

  constructor(target: OwnerTarget, name: string, api: CoprApi, filters: Filters, services: Services) {
    const { policy, clock } = services;
    this.name = name;
    this.#target = target;
    this.#api = api;
    this.#filters = filters;
    this.#services = services;
    this.#cache = new Cache(policy.cache, "owners");
    this.#cacheKey = JSON.stringify([api.instance.href, target.owner, filters.key]);
    const memory = this.#cache.get(this.#cacheKey);
    const pauseMs = clock.now() - (memory?.lookedAt ?? 0);
    this.#trustsMemory = policy.maxSearchRequests !== null && Math.abs(pauseMs) < longestPauseMs;
    this.#projects = new Map(memory?.projects);
    this.#listedAt = (this.#trustsMemory && memory?.listedAt) || 0;
    this.#hasMore = memory?.hasMore ?? false;
  }

  get progress(): string {
    const { owner } = this.#target;
    if (this.#listedAt === 0) return `the projects of ${owner}`;
    return `the builds in ${owner}'s projects: ${this.#seen.size} of ${this.#projects.size}`;
  }

  async look(report: Report): Promise<SearchResult> {
    const { clock, policy } = this.#services;
    const isFirstLook = this.#newestAtStart === null;
    const isListed = this.#listedAt !== 0;
    if (!isListed) await this.#list();
    const due = this.#dueProjects();
    await this.#askAll(due, report);
    const turns =
      policy.maxSearchRequests === null ? idleProjectsPerLook : this.#spareRequests(policy.maxSearchRequests);
    if (isListed) await this.#askMostOverdue(turns, due, report);
    this.#newestAtStart ??= Math.max(0, ...[...this.#projects.values()].map((activity) => activity?.newestId ?? 0));
    const memory = {
      listedAt: this.#listedAt,
      lookedAt: clock.now(),
      hasMore: this.#hasMore,
      projects: [...this.#projects],
    };
    if (isFirstLook) this.#cache.set(this.#cacheKey, memory);
    return this.#conclude();
  }

  /** The projects that cannot wait their turn, those with the newest builds first. */
  #dueProjects(): string[] {
    const isFirstLook = this.#newestAtStart === null;
    const hasActive = [...this.#projects.values()].some((activity) => activity?.isActive);
    const shown = new Set(hasActive || !isFirstLook ? [] : this.#latest().map(({ project }) => project));
    const isDue = ([name, activity]: [string, Activity | null]): boolean => {
      if (isFirstLook && this.#seen.has(name)) return false;
      return !activity || activity.isActive || shown.has(name) || (isFirstLook && !this.#trustsMemory);
    };
    const due = [...this.#projects].filter(isDue);
    return due.sort(([, a], [, b]) => (b?.newestId ?? 0) - (a?.newestId ?? 0)).map(([name]) => name);
  }

  /**
   * How many requests the builds to be shown leave over: each needs its chroots, and a lone running chroot two logs.
   */
  #spareRequests(most: number): number {
    const [first, ...others] = [...this.#seen.values()].flat().filter(isUnfinished);
    const forBuilds = others.length + (first?.chroots.length === 1 && others.length === 0 ? 3 : 1);
    return Math.max(1, most - this.#requests - forBuilds);
  }

  /** Asks the most overdue of the other projects. The list of projects takes its turn among them. */
  async #askMostOverdue(count: number, asked: readonly string[], report: Report): Promise<void> {
    const now = this.#services.clock.now();
    const list = [null, { askedAt: this.#listedAt, builtAt: now }] as const;
    const waiting = [list, ...this.#projects].flatMap(([name, activity]) =>
      activity && !asked.includes(name ?? "") ? { name, urgency: urgencyOf(activity, now) } : [],
    );
    const turns = waiting.sort((a, b) => b.urgency - a.urgency).slice(0, count);
    if (turns.some(({ name }) => name === null)) await this.#list();
    const added = [...this.#projects].flatMap(([name, activity]) => (activity ? [] : name));
    await this.#askAll([...added, ...turns.flatMap(({ name }) => name ?? [])], report);
  }

  async #list(): Promise<void> {
    this.#requests++;
    const names = await this.#api.projects(this.#target.owner, maxProjects + 1);
    this.#hasMore = names.length > maxProjects;
    this.#projects = new Map(names.slice(0, maxProjects).map((name) => [name, this.#projects.get(name) ?? null]));
    this.#listedAt = this.#services.clock.now();
  }

  async #askAll(names: readonly string[], report: Report): Promise<void> {
    const queue = names.values();
    const work = async (): Promise<void> => {
      for (const name of queue) if (this.#projects.has(name)) await this.#ask(name, report);
    };
    // After a fault the other workers finish first, or the retry would ask their projects a second time.
    const outcomes = await Promise.allSettled(Array.from({ length: projectsAtOnce }, work));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  async #ask(project: string, report: Report): Promise<void> {
    const { clock, policy, changed } = this.#services;
    const { owner } = this.#target;
    const before = this.#projects.get(project) ?? null;
    this.#requests++;
    const look = await lookAtProject(this.#api, { owner, project }, before, this.#filters, clock.now());
    if (!look) return void this.#projects.delete(project);
    const newAbove = this.#newestAtStart === null ? Infinity : (before?.newestId ?? this.#newestAtStart);
    this.#projects.set(project, look.activity);
    this.#seen.set(project, look.wanted);
    if (policy.project.coverage === "whole-table") {
      if (look.wanted.some((build) => directoryOf(build) === project && this.#isSurelyWanted(build)))
        this.#watchAsProject(project, report);
    } else {
      this.#reportBuilds(
        look.wanted.filter((build) => isUnfinished(build) || build.id > newAbove),
        report,
      );
    }
    if (this.#newestAtStart === null) changed();
  }

  #reportBuilds(builds: readonly ApiBuild[], report: Report): void {
    for (const directory of new Set(builds.map(directoryOf))) {
      const own = builds.filter((build) => directoryOf(build) === directory);
      const sure = own.filter((build) => this.#isSurelyWanted(build));
      if (sure.filter(isUnfinished).length > maxSingleBuilds) this.#watchAsProject(directory, report);
      if (this.#watchedAsProjects.has(directory)) continue;
      const unsure = own.filter((build) => !sure.includes(build)).slice(0, maxSingleBuilds);
      for (const build of [...sure, ...unsure].sort((a, b) => a.id - b.id)) report(foundBuild(build));
    }
  }

  #isSurelyWanted({ source_package }: ApiBuild): boolean {
    return source_package.name !== null || !this.#filters.hasPackages;
  }

  #watchAsProject(directory: string, report: Report): void {
    this.#watchedAsProjects.add(directory);
    report({ ...this.#target, kind: "project", directory });
  }

  #latest(): (LatestBuild & { project: string })[] {
    const all = [...this.#projects].flatMap(([project, activity]) =>
      (activity?.latest ?? []).map((build) => ({ ...build, project })),
    );
    return newestOf(all, this.#filters.hasPackages);
  }

  #conclude(): SearchResult {
    const { owner } = this.#target;
    const { host } = this.#api.instance;
    const { labels, onlyPackage } = this.#filters;
    const count = this.#projects.size;
    const where = `in ${owner}'s ${this.#hasMore ? `newest ${count} projects (there are more)` : plural(count, "project")}`;
    const ofPackage = onlyPackage === undefined ? "" : ` of ${onlyPackage}`;
    const coversAll = this.#services.policy.project.coverage === "whole-table";
    const latest = coversAll ? [] : this.#latest();
    const builds = latest.map(({ id, project }): Found => {
      return { kind: "build", instance: null, id, listing: this.#seen.get(project)?.find((build) => build.id === id) };
    });
    const filtered = labels.length === 0 || (ofPackage && labels.length === 1) ? ofPackage : ` for ${labels.join(" ")}`;
    return {
      chosen: `Chose the ${coversAll ? "latest" : "unfinished"} builds${ofPackage} ${where}.`,
      fallback:
        builds.length === 0
          ? undefined
          : { builds, chosen: `Chose the latest build${builds.length > 1 ? "s" : ""}${ofPackage} ${where}.` },
      nothing:
        count === 0
          ? {
              message: `${owner} has no projects at ${host}`,
              advice: "Check the spelling and the instance (--copr-url); a group is written @group.",
            }
          : {
              message: `there is no build${filtered} ${where} at ${host}`,
              advice: "Name a group as @group, or add --wait to wait for a build.",
            },
      choices: { packages: latest.flatMap((build) => build.package ?? []), chroots: [] },
    };
  }
}
