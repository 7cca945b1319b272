import type { Build } from "./build.ts";

export class Project {
  readonly builds: Build[] = [];
  /** The API's `devel_mode`. */
  hasManualRepository = false;

  constructor(
    readonly id: number,
    readonly owner: string,
    readonly name: string,
  ) {}

  /** Of all its directories, without the deleted ones. */
  newestFirst(): Build[] {
    return this.builds.filter((build) => !build.isDeleted).sort((a, b) => b.task.id - a.task.id);
  }
}

/** What the local Copr's frontend knows. */
export class Database {
  readonly #builds = new Map<number, Build>();
  readonly #projects = new Map<string, Project>();

  get buildCount(): number {
    return this.#builds.size;
  }

  /** Oldest first. */
  get projects(): Project[] {
    return [...this.#projects.values()];
  }

  add(build: Build): void {
    this.#builds.set(build.task.id, build);
    this.ensureProject(build.task.owner, build.task.project).builds.push(build);
  }

  build(id: string): Build | undefined {
    const build = this.#builds.get(Number(id));
    return build?.isDeleted ? undefined : build;
  }

  project(owner: string, name: string): Project | undefined {
    return this.#projects.get(`${owner}/${name}`);
  }

  ensureProject(owner: string, name: string): Project {
    const project = this.project(owner, name) ?? new Project(this.#projects.size + 1, owner, name);
    this.#projects.set(`${owner}/${name}`, project);
    return project;
  }

  hasOwner(owner: string): boolean {
    return [...this.#projects.values()].some((project) => project.owner === owner);
  }
}
