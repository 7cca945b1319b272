import { Fault } from "../net/fault.ts";
import { type CoprApi, parseReply } from "./api.ts";
import { type ApiBuild, buildSchema, directoryOf } from "./schemas.ts";
import { type ProjectTarget, projectOf } from "./targets.ts";

/** The server takes 0.3 s for a thousand builds, and sends nothing until it has them all. */
const largestPage = 4000;
/** Pages overlap, because a build that is deleted between two pages shifts the later ones forward. */
const pageOverlap = 10;
/** Room on the first page for the builds that have come since the list was last read. */
const spareBuilds = 50;
const maxListedBuilds = 200_000;

export interface ListQuery {
  readonly target: ProjectTarget;
  /** No build up to this id matters. */
  readonly floor: number;
  /** About how many builds lie above the floor. */
  readonly expected: number;
  /** Read on past the floor until the target's directory has a build. */
  readonly needsOne: boolean;
}

export interface BuildList {
  /** The builds of the target's directory, newest first: all above the floor, and any others on the same pages. */
  readonly builds: readonly ApiBuild[];
  /** The ids of the listed builds in all of the project's directories, newest first. */
  readonly ids: readonly number[];
  /** Every build from this id on is listed. The reach is 0 where the list was read to its end. */
  readonly reach: number;
}

/** Copr's list mixes all directories and cannot be filtered by state cheaply, so it is paged from its newest end. */
export async function listBuilds(api: CoprApi, { target, floor, expected, needsOne }: ListQuery): Promise<BuildList> {
  const project = projectOf(target);
  const builds: ApiBuild[] = [];
  const ids = new Set<number>();
  for (
    let offset = 0, limit = Math.min(largestPage, expected + spareBuilds);
    ;
    limit = Math.min(largestPage, limit * 4)
  ) {
    const page: ApiBuild[] = [];
    const query = { ownername: target.owner, projectname: project, packagename: target.package, limit, offset };
    await api.readList("build/list", { ...query, order: "id", order_type: "DESC" }, "items", (json) => {
      if (ids.size + page.push(parseReply(json.toString(), buildSchema)) > maxListedBuilds) throw tooMany();
    });
    const fresh = page.filter(({ id }) => !ids.has(id));
    for (const build of fresh) {
      ids.add(build.id);
      if (directoryOf(build) === target.directory) builds.push(build);
    }
    const reach = page.length < limit || fresh.length === 0 ? 0 : (page.at(-1)?.id ?? 0);
    if (reach === 0 || (reach <= floor && (builds.length > 0 || !needsOne))) {
      return { builds: builds.sort((a, b) => b.id - a.id), ids: [...ids].sort((a, b) => b - a), reach };
    }
    offset += limit - pageOverlap;
  }
}

function tooMany(): Fault {
  const cause = `it has over ${maxListedBuilds.toLocaleString("en")} builds`;
  return new Fault(cause, "Watch its builds by their ids, or one package by its page's URL.", "lasting");
}
