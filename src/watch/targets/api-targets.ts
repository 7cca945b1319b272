import { CoprApi } from "../../copr/api.ts";
import { configuredInstance } from "../../copr/config.ts";
import type { ApiBuild } from "../../copr/schemas.ts";
import {
  type BuildTarget,
  buildPageUrl,
  type ProjectTarget,
  projectPageUrl,
  type SearchTarget,
} from "../../copr/targets.ts";
import type { FindPast } from "../history/histories.ts";
import { buildPast } from "../history/past.ts";
import { describeProblem } from "../problem.ts";
import type { Services } from "../services.ts";
import { BuildWatch } from "./build.ts";
import type { Filters } from "./filters.ts";
import { PipeWatch } from "./pipe.ts";
import { ProjectWatch, type SavedSide } from "./project/project-watch.ts";
import type { Finder, Found } from "./search/finder.ts";
import { OwnerFinder } from "./search/owner.ts";
import { packitJobFinder } from "./search/packit-job.ts";
import { PullRequestFinder } from "./search/pull-request.ts";
import { BuildSearch } from "./search/search.ts";
import { refusedTarget, type TargetList, type TargetWatch } from "./target-watch.ts";

export interface InstanceSetup {
  /** The instance for ids and project names: `--copr-url`, if it was given. */
  readonly instance: URL | undefined;
  /** The file that `--config` names, which gives the instance where `--copr-url` does not. */
  readonly config: string | undefined;
}

/** Adds the targets that need the API, or may lead to it. A build that is reached twice is watched once. */
export class ApiTargets {
  readonly #setup: InstanceSetup;
  readonly #list: TargetList;
  readonly #filters: Filters;
  readonly #services: Services;
  /** The watched builds, by the URL of each build's page. */
  readonly #builds = new Map<string, BuildWatch>();
  readonly #projectPages = new Set<string>();

  constructor(setup: InstanceSetup, list: TargetList, filters: Filters, services: Services) {
    this.#setup = setup;
    this.#list = list;
    this.#filters = filters;
    this.#services = services;
  }

  addPipe(path: string, stream: AsyncIterable<Buffer>, past: FindPast | undefined): void {
    const onBuild = (build: BuildTarget): void => void this.addBuild(build, past);
    this.#list.add(new PipeWatch({ path, stream, past, onBuild }, this.#filters, this.#services));
  }

  addBuild(
    target: BuildTarget & { readonly listing?: ApiBuild },
    past: FindPast | undefined,
    filters = this.#filters,
  ): BuildWatch | undefined {
    const instance = this.#instanceOf(target.instance);
    if (!instance) return undefined;
    const { id, listing } = target;
    const known = this.#builds.get(buildPageUrl(instance, id));
    if (known) return known;
    const address = { instance, id, listing, isKnown: listing !== undefined, past: past ?? ("earlier" as const) };
    const watch = new BuildWatch(address, filters, this.#services);
    this.#builds.set(watch.url, watch);
    this.#list.add(watch);
    return watch;
  }

  /** A bare name after `--against` stands for a project on the same instance. */
  createProject(target: ProjectTarget, against: ProjectTarget | SavedSide | undefined): TargetWatch | undefined {
    const instance = this.#instanceOf(target.instance);
    if (!instance || this.#projectPages.has(projectPageUrl(instance, target))) return undefined;
    this.#projectPages.add(projectPageUrl(instance, target));
    const other = against && "kind" in against ? { instance: against.instance ?? instance, target: against } : against;
    return new ProjectWatch({ instance, target }, other ?? null, this.#filters, this.#services);
  }

  /** Creates the search for a target whose builds must be looked for. `name` is the target as it was typed. */
  createSearch(target: SearchTarget, name: string, past: FindPast | undefined): TargetWatch | undefined {
    const services = this.#services;
    const ofOwner = target.kind === "owner" ? target : undefined;
    const instance = this.#instanceOf(ofOwner?.instance ?? null);
    if (!instance) return undefined;
    const filters = ofOwner?.package === undefined ? this.#filters : this.#filters.narrowedTo(ofOwner.package);
    const createFinder = (signal: AbortSignal): Finder => {
      const api = new CoprApi(instance, services.http, signal);
      if (target.kind === "owner") return new OwnerFinder(target, name, api, filters, services);
      if (target.kind === "packit-job") return packitJobFinder(target, name, api);
      return new PullRequestFinder(target, name, api, filters, services.policy);
    };
    const follow = (found: Found): BuildWatch | undefined => {
      const placed = { ...found, instance: found.instance ?? instance };
      if (placed.kind === "build") return this.addBuild(placed, past, filters);
      const project = this.createProject(placed, undefined);
      if (project) this.#list.add(project);
      return undefined;
    };
    const drop = (watch: BuildWatch): void => {
      watch.stop();
      this.#builds.delete(watch.url);
      this.#list.remove(watch);
    };
    return new BuildSearch({ createFinder, follow, drop }, services);
  }

  /** A bare id after `--against` stands for a build on the instance of a watched one. */
  pastOf(target: BuildTarget, watchedOn: URL | null): FindPast | undefined {
    const instance = this.#instanceOf(target.instance ?? watchedOn);
    return instance ? buildPast(instance, target.id, this.#services) : undefined;
  }

  #instanceOf(named: URL | null): URL | null {
    const instance = named ?? this.#setup.instance ?? configuredInstance(this.#setup.config);
    if (instance instanceof URL) return instance;
    this.#list.add(refusedTarget(describeProblem(instance.file, instance)));
    return null;
  }
}
