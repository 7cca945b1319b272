import { configuredInstance } from "../../copr/config.ts";
import { type BuildTarget, buildPageUrl, type ProjectTarget } from "../../copr/targets.ts";
import { describeProblem } from "../problem.ts";
import type { Services } from "../services.ts";
import { BuildWatch } from "./build.ts";
import type { Target } from "./classify.ts";
import type { Filters } from "./filters.ts";
import { PipeWatch } from "./pipe.ts";
import { ProjectWatch } from "./project/project-watch.ts";
import { refusedTarget, type TargetList } from "./target-watch.ts";

export interface ApiSetup {
  /** The instance for ids and project names: `--copr-url`, if it was given. */
  readonly instance: URL | undefined;
  /** `--config`, which names the instance otherwise. */
  readonly config: string | undefined;
  readonly against: Target | undefined;
}

/** Adds the targets that need the API, or may lead to it. A build that is reached twice is watched once. */
export class ApiTargets {
  readonly #setup: ApiSetup;
  readonly #list: TargetList;
  readonly #filters: Filters;
  readonly #services: Services;
  readonly #pages = new Set<string>();

  constructor(setup: ApiSetup, list: TargetList, filters: Filters, services: Services) {
    this.#setup = setup;
    this.#list = list;
    this.#filters = filters;
    this.#services = services;
  }

  addPipe(path: string, stream: AsyncIterable<Buffer>): void {
    const onBuild = (build: BuildTarget): void => this.add(build);
    this.#list.add(new PipeWatch({ path, stream, onBuild }, this.#filters, this.#services));
  }

  add(target: BuildTarget | ProjectTarget): void {
    const instance = this.#instanceOf(target);
    if (instance && target.kind === "build") this.#addBuild(instance, target.id);
    else if (instance && target.kind === "project") this.#addProject(instance, target);
  }

  #addProject(instance: URL, target: ProjectTarget): void {
    const { against } = this.#setup;
    // A bare name stands for a project on the same instance.
    const other = against?.kind === "project" ? { instance: against.instance ?? instance, target: against } : null;
    this.#list.add(new ProjectWatch({ instance, target }, other, this.#filters, this.#services));
  }

  #instanceOf(target: BuildTarget | ProjectTarget): URL | null {
    const instance = target.instance ?? this.#setup.instance ?? configuredInstance(this.#setup.config);
    if (instance instanceof URL) return instance;
    this.#list.add(refusedTarget(describeProblem(instance.file, instance)));
    return null;
  }

  #addBuild(instance: URL, id: number): void {
    const page = buildPageUrl(instance, id);
    if (!this.#pages.has(page))
      this.#list.add(new BuildWatch({ instance, id, isKnown: false }, this.#filters, this.#services));
    this.#pages.add(page);
  }
}
