import { isPackit } from "../model/identity.ts";
import type { CoprApi } from "./api.ts";
import { mainBranchProjects } from "./packit.ts";
import { type ApiBuild, type ApiChroot, directoryOf } from "./schemas.ts";

const recentBuildCount = 10;
const pageSizes = [30, 1000, 1000, 1000, 1000];

export interface EarlierChroot {
  readonly build: ApiBuild;
  readonly chroot: ApiChroot;
}

/** The builds of a package before a given one, however many have come after it. Each route is asked once. */
export class EarlierBuilds {
  readonly #api: CoprApi;
  readonly #build: ApiBuild;
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(api: CoprApi, build: ApiBuild) {
    this.#api = api;
    this.#build = build;
  }

  /** How many seconds each chroot took when it last succeeded, even in a build that failed as a whole. */
  async durations(names: readonly string[]): Promise<Map<string, number>> {
    const durations = new Map<string, number>();
    const isMissing = (name: string): boolean => names.includes(name) && !durations.has(name);
    for await (const builds of this.#lists()) {
      for (const earlier of builds.slice(0, recentBuildCount)) {
        if (!earlier.chroots.some(isMissing)) continue;
        for (const { name, state, started_on, ended_on } of await this.#chrootsOf(earlier)) {
          if (isMissing(name) && state === "succeeded" && started_on && ended_on && ended_on > started_on) {
            durations.set(name, (ended_on - started_on) / 1000);
          }
        }
      }
      if (!names.some(isMissing)) break;
    }
    return durations;
  }

  /**
   * Yields the results in one chroot, newest first. A pull request's directory with none falls back on the main one.
   */
  async *results(name: string): AsyncGenerator<EarlierChroot> {
    for await (const builds of this.#lists()) {
      for (const directory of new Set([directoryOf(this.#build), builds[0]?.projectname])) {
        let isFound = false;
        const inDirectory = builds.filter((each) => directoryOf(each) === directory && each.chroots.includes(name));
        for await (const result of this.#resultsOf(inDirectory, name)) {
          isFound = true;
          yield result;
        }
        if (isFound) break;
      }
    }
  }

  /** Yields the builds in the build's own project and then, for Packit's build of a pull request, the main branch's. */
  async *#lists(): AsyncGenerator<ApiBuild[]> {
    yield this.#list(this.#build.projectname, directoryOf(this.#build));
    const main = isPackit(this.#build.ownername) ? await this.#once("main", () => this.#findMainBranch()) : undefined;
    if (main !== undefined) yield this.#list(main, main);
  }

  async #findMainBranch(): Promise<string | undefined> {
    const { ownername, projectname } = this.#build;
    for (const { prefix, names } of mainBranchProjects(projectname)) {
      const found = await this.#api.searchProjects(ownername, prefix);
      const main = names.find((name) => found.includes(name));
      if (main !== undefined) return main;
    }
    return undefined;
  }

  /** Yields a chroot's results in the last few builds, and further back only in builds that succeeded. */
  async *#resultsOf(builds: readonly ApiBuild[], name: string): AsyncGenerator<EarlierChroot> {
    const likelyGood = builds.slice(recentBuildCount).filter(({ state }) => state === "succeeded");
    for (const build of [...builds.slice(0, recentBuildCount), ...likelyGood.slice(0, recentBuildCount)]) {
      const chroot = (await this.#chrootsOf(build)).find((each) => each.name === name);
      // A cancel and a failed source stage also leave a chroot `failed`, but say nothing of how it builds.
      const hasFailed = chroot?.state === "failed" && chroot.result_url !== null && build.state !== "canceled";
      if (chroot && (hasFailed || isGoodChroot(chroot))) yield { build, chroot };
    }
  }

  #list(project: string, directory: string): Promise<ApiBuild[]> {
    return this.#once(`list ${project}`, async () => {
      const { id, ownername: owner, source_package } = this.#build;
      const earlier = new Map<number, ApiBuild>();
      let offset = 0;
      for (const limit of source_package.name ? pageSizes : []) {
        const page = await this.#api.builds({ owner, project, package: source_package.name ?? "", limit, offset });
        for (const build of page) if (build.id < id) earlier.set(build.id, build);
        const own = [...earlier.values()].filter((build) => directoryOf(build) === directory);
        const mayHaveLastGood =
          own.length >= recentBuildCount && (offset > 0 || own.some(({ state }) => state === "succeeded"));
        if (page.length < limit || mayHaveLastGood) break;
        offset += limit;
      }
      return [...earlier.values()];
    });
  }

  #chrootsOf({ id }: ApiBuild): Promise<ApiChroot[]> {
    return this.#once(String(id), () => this.#api.chroots(id));
  }

  /** Asks once for each key, and remembers the answer. A fault is not remembered, so that it can be retried. */
  #once<Value>(key: string, ask: () => Promise<Value>): Promise<Value> {
    const answer = this.#answers.get(key) ?? ask();
    this.#answers.set(key, answer);
    answer.catch(() => this.#answers.delete(key));
    return answer as Promise<Value>;
  }
}

export function isGoodChroot({ state }: ApiChroot): boolean {
  return state === "succeeded" || state === "forked";
}
