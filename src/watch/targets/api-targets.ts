import { configuredInstance } from "../../copr/config.ts";
import { type BuildTarget, buildPageUrl, type ProjectTarget } from "../../copr/targets.ts";
import { describeProblem } from "../problem.ts";
import type { Services } from "../services.ts";
import { BuildWatch } from "./build.ts";
import type { Filters } from "./filters.ts";
import { PipeWatch } from "./pipe.ts";
import { ProjectWatch } from "./project.ts";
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
  readonly #builds = new Map<string, BuildWatch>();

  constructor(setup: InstanceSetup, list: TargetList, filters: Filters, services: Services) {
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
    const instance = target.instance ?? this.#setup.instance ?? configuredInstance(this.#setup.config);
    if (!(instance instanceof URL)) {
      this.#list.add(refusedTarget(describeProblem(instance.file, instance)));
    } else if (target.kind === "build") {
      this.#addBuild(instance, target.id, false);
    } else {
      const builds = {
        add: (id: number) => this.#addBuild(instance, id, true),
        remove: (build: BuildWatch) => this.#removeBuild(build),
      };
      this.#list.add(new ProjectWatch({ instance, target, builds }, this.#filters, this.#services));
    }
  }

  #addBuild(instance: URL, id: number, isKnown: boolean): BuildWatch {
    const page = buildPageUrl(instance, id);
    const build = this.#builds.get(page) ?? new BuildWatch({ instance, id, isKnown }, this.#filters, this.#services);
    this.#builds.set(page, build);
    this.#list.add(build);
    return build;
  }

  #removeBuild(build: BuildWatch): void {
    this.#builds.delete(build.url);
    this.#list.remove(build);
  }
}
