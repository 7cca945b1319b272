import { configuredInstance } from "../copr/config.ts";
import { type BuildTarget, buildPageUrl, type ProjectTarget } from "../copr/targets.ts";
import { BuildSubject } from "./build-subject.ts";
import { failedSubject } from "./context.ts";
import { targetError } from "./patience.ts";
import { PipeSubject } from "./pipe-subject.ts";
import { ProjectSubject } from "./project-subject.ts";
import type { Session } from "./session.ts";

/** Adds the targets that need the API, or may lead to it. A build that is reached twice is watched once. */
export class ApiTargets {
  readonly #session: Session;
  readonly #instance: URL | undefined;
  readonly #config: string | undefined;
  readonly #builds = new Map<string, BuildSubject>();

  constructor(instance: URL | undefined, config: string | undefined, session: Session) {
    this.#config = config;
    this.#instance = instance;
    this.#session = session;
  }

  addPipe(name: string, stream: AsyncIterable<Buffer>): void {
    this.#session.add(new PipeSubject(name, stream, (build) => this.add(build), this.#session.context));
  }

  add(target: BuildTarget | ProjectTarget): void {
    const instance = target.instance ?? this.#instance ?? configuredInstance(this.#config);
    if (!(instance instanceof URL)) {
      this.#session.add(failedSubject(targetError(instance.file, instance)));
    } else if (target.kind === "build") {
      this.#addBuild(instance, target.id, false);
    } else {
      const roster = {
        add: (id: number) => this.#addBuild(instance, id, true),
        remove: (build: BuildSubject) => this.#removeBuild(build),
      };
      this.#session.add(new ProjectSubject(instance, target, roster, this.#session.context));
    }
  }

  #addBuild(instance: URL, id: number, isKnown: boolean): BuildSubject {
    const page = buildPageUrl(instance, id);
    const build = this.#builds.get(page) ?? new BuildSubject(instance, id, isKnown, this.#session.context);
    this.#builds.set(page, build);
    this.#session.add(build);
    return build;
  }

  #removeBuild(build: BuildSubject): void {
    this.#builds.delete(build.url);
    this.#session.remove(build);
  }
}
