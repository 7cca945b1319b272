import { Fault } from "../net/fault.ts";
import { type CoprApi, parseReply } from "./api.ts";
import { type ApiBuild, buildSchema } from "./schemas.ts";
import { type ProjectTarget, projectOf } from "./targets.ts";

/** The server takes 0.3 s for a thousand builds, and sends nothing until it has them all. */
const largestPage = 4000;
/** A build that is deleted between two pages shifts the later ones forward. */
const pageOverlap = 10;
/** Copr's longest timeout is two days, so no build is unfinished this long after another was submitted. */
const horizonMs = 30 * 24 * 3600_000;
const maxListedBuilds = 200_000;

export interface ListQuery {
  readonly target: ProjectTarget;
  /** No build up to this id matters. */
  readonly floor: number;
  /** About how many builds lie above the floor. */
  readonly expected: number;
}

export interface BuildList {
  /** Of the target's directory, newest first: all above the floor, and any others that their pages held. */
  readonly builds: readonly ApiBuild[];
  /** Of all the project's directories, newest first. */
  readonly ids: readonly number[];
}

/** Copr's list mixes all directories and cannot be filtered by state cheaply, so it is paged from its newest end. */
export async function listBuilds(api: CoprApi, { target, floor, expected }: ListQuery): Promise<BuildList> {
  const project = projectOf(target);
  const builds: ApiBuild[] = [];
  const ids = new Set<number>();
  let newestAt: number | null = null;
  for (let offset = 0, limit = Math.min(largestPage, expected + 100); ; limit = Math.min(largestPage, limit * 4)) {
    const page: ApiBuild[] = [];
    const query = { ownername: target.owner, projectname: project, packagename: target.package, limit, offset };
    await api.readList("build/list", { ...query, order: "id", order_type: "DESC" }, "items", (json) => {
      if (ids.size + page.push(parseReply(json.toString(), buildSchema)) > maxListedBuilds) throw tooMany();
    });
    const fresh = page.filter(({ id }) => !ids.has(id));
    for (const build of fresh) {
      ids.add(build.id);
      if ((build.project_dirname ?? project) === target.directory) builds.push(build);
    }
    const oldest = page.at(-1);
    newestAt ??= page[0]?.submitted_on ?? null;
    const isPastHorizon = builds.length > 0 && (newestAt ?? 0) - (oldest?.submitted_on ?? Infinity) > horizonMs;
    if (!oldest || page.length < limit || fresh.length === 0 || oldest.id <= floor || isPastHorizon) break;
    offset += limit - pageOverlap;
  }
  return { builds: builds.sort((a, b) => b.id - a.id), ids: [...ids].sort((a, b) => b - a) };
}

function tooMany(): Fault {
  const cause = `it has over ${maxListedBuilds.toLocaleString("en")} recent builds`;
  return new Fault(cause, "Watch its builds by their ids, or one package by its page's URL.", "lasting");
}
