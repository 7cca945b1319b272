import type { CoprApi } from "../../../copr/api.ts";
import { isProjectOf, packitOwner as owner, type PullRequestTarget } from "../../../copr/packit.ts";
import type { ApiBuild } from "../../../copr/schemas.ts";
import { listSome } from "../../../text/words.ts";
import type { Policy } from "../../policy.ts";
import type { Filters } from "../filters.ts";
import { type Finder, type Found, foundBuild, type SearchResult } from "./finder.ts";
import { listedBuilds } from "./listed-builds.ts";

const pageSize = 30;
/** Builds submitted within this time can be of one push: Packit submits a monorepo's packages one after the other. */
const onePushMs = 5 * 60_000;

/** Finds the latest build in each of Packit's projects for a pull request, and from then on each new one. */
export class PullRequestFinder implements Finder {
  readonly name: string;
  readonly progress: string;
  readonly mayFindMore = true;
  readonly #target: PullRequestTarget;
  readonly #api: CoprApi;
  readonly #filters: Filters;
  readonly #coversAll: boolean;
  /** The id of the newest build seen so far, by project. */
  readonly #newestIds = new Map<string, number>();

  constructor(target: PullRequestTarget, name: string, api: CoprApi, filters: Filters, policy: Policy) {
    this.name = name;
    this.progress = `Packit's project ${owner}/${target.project}`;
    this.#target = target;
    this.#api = api;
    this.#filters = filters;
    this.#coversAll = policy.project.coverage === "whole-table";
  }

  async look(report: (found: Found) => void): Promise<SearchResult> {
    const target = this.#target;
    const projects = (await this.#api.searchProjects(owner, target.project)).filter((name) =>
      isProjectOf(target, name),
    );
    const listed = await Promise.all(projects.map((project) => this.#lookInto(project, report)));
    const names = listSome(projects.map((project) => `${owner}/${project}`).sort(), 5);
    const missingProject = {
      message: `there is no project ${owner}/${target.project} at ${this.#api.instance.host}`,
      advice:
        "If Packit builds it in a custom project, name that as owner/project; if it has yet to start, add --wait.",
    };
    const wanted = this.#filters.isEmpty ? "" : ` for ${this.#filters.labels.join(" ")}`;
    return {
      chosen: `Chose ${this.#coversAll ? "" : `the latest build in ${projects.length > 1 ? "each of " : ""}`}${names}.`,
      nothing:
        projects.length === 0
          ? missingProject
          : { message: `there is no build${wanted} in ${names}`, advice: "Add --wait to wait for one." },
      choices: { packages: listed.flat().flatMap(({ source_package }) => source_package.name ?? []), chroots: [] },
    };
  }

  async #lookInto(project: string, report: (found: Found) => void): Promise<ApiBuild[]> {
    const builds = (await listedBuilds(this.#api, { owner, project, limit: pageSize })) ?? [];
    const [newest] = builds;
    if (!newest) return [];
    const known = this.#newestIds.get(project);
    this.#newestIds.set(project, Math.max(newest.id, known ?? 0));
    const fresh = known === undefined ? lastPushOf(builds) : builds.filter(({ id }) => id > known);
    if (this.#coversAll) report({ kind: "project", instance: null, owner, directory: project });
    else for (const build of fresh.toReversed()) report(foundBuild(build));
    return builds;
  }
}

/**
 * Picks the last push's builds from a list that is newest first. A push makes one build for each package, and only a
 * monorepo has more than one.
 */
function lastPushOf(builds: readonly ApiBuild[]): ApiBuild[] {
  const nameOf = ({ source_package }: ApiBuild): string | null => source_package.name;
  const packageCount = new Set(builds.flatMap((build) => nameOf(build) ?? [])).size;
  const push: ApiBuild[] = [];
  for (const build of builds.slice(0, Math.max(1, packageCount))) {
    const isRepeated = nameOf(build) !== null && push.some((other) => nameOf(other) === nameOf(build));
    if (isRepeated || (builds[0]?.submitted_on ?? 0) - (build.submitted_on ?? 0) > onePushMs) break;
    push.push(build);
  }
  return push;
}
