import { configuredInstance } from "../../copr/config.ts";
import { type BuildTarget, buildPageUrl, type ProjectTarget } from "../../copr/targets.ts";
import type { FindPast } from "../history/histories.ts";
import { buildPast } from "../history/past.ts";
import { describeProblem } from "../problem.ts";
import type { Services } from "../services.ts";
import { BuildWatch } from "./build.ts";
import type { Filters } from "./filters.ts";
import { PipeWatch } from "./pipe.ts";
import { ProjectWatch } from "./project/project-watch.ts";
import { refusedTarget, type TargetList } from "./target-watch.ts";

export interface InstanceSetup {
  /** The instance for ids and project names: `--copr-url`, if it was given. */
  readonly instance: URL | undefined;
  /** `--config`, which names the instance otherwise. */
  readonly config: string | undefined;
}

/** Adds the targets that need the API, or may lead to it. A build that is reached twice is watched once. */
export class ApiTargets {
  readonly #setup: InstanceSetup;
  readonly #list: TargetList;
  readonly #filters: Filters;
  readonly #services: Services;
  readonly #pages = new Set<string>();

  constructor(setup: InstanceSetup, list: TargetList, filters: Filters, services: Services) {
    this.#setup = setup;
    this.#list = list;
    this.#filters = filters;
    this.#services = services;
  }

  addPipe(path: string, stream: AsyncIterable<Buffer>, past: FindPast | undefined): void {
    const onBuild = (build: BuildTarget): void => this.addBuild(build, past);
    this.#list.add(new PipeWatch({ path, stream, past, onBuild }, this.#filters, this.#services));
  }

  addBuild(target: BuildTarget, past: FindPast | undefined): void {
    const instance = this.#instanceOf(target);
    if (!instance || this.#pages.has(buildPageUrl(instance, target.id))) return;
    this.#pages.add(buildPageUrl(instance, target.id));
    const address = { instance, id: target.id, isKnown: false, past: past ?? ("earlier" as const) };
    this.#list.add(new BuildWatch(address, this.#filters, this.#services));
  }

  /** A bare name after `--against` stands for a project on the same instance. */
  addProject(target: ProjectTarget, against: ProjectTarget | undefined): void {
    const instance = this.#instanceOf(target);
    if (!instance) return;
    const other = against ? { instance: against.instance ?? instance, target: against } : null;
    this.#list.add(new ProjectWatch({ instance, target }, other, this.#filters, this.#services));
  }

  /** So does a bare id for a build on the instance of a watched one. */
  pastOf(target: BuildTarget, watchedOn: URL | null): FindPast | undefined {
    const instance = this.#instanceOf({ ...target, instance: target.instance ?? watchedOn });
    return instance ? buildPast(instance, target.id, this.#services) : undefined;
  }

  #instanceOf(target: BuildTarget | ProjectTarget): URL | null {
    const instance = target.instance ?? this.#setup.instance ?? configuredInstance(this.#setup.config);
    if (instance instanceof URL) return instance;
    this.#list.add(refusedTarget(describeProblem(instance.file, instance)));
    return null;
  }
}
