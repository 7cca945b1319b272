import { builtPackages, sourceRpm } from "../logs/task.ts";
import type { Build, Job } from "./build.ts";
import { json, type Reply } from "./reply.ts";

class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Answers the routes under /api_3 that tell about builds. A project exists once it has had a build. */
export function serveApi(builds: readonly Build[], url: URL): Reply {
  try {
    return json(route(builds, url));
  } catch (error) {
    if (error instanceof ApiError) return json({ error: error.message }, error.status);
    throw error;
  }
}

function route(builds: readonly Build[], { pathname, searchParams: query }: URL): unknown {
  const path = pathname.replace(/^\/api_3/, "").replace(/\/$/, "");
  const id = path.split("/").at(-1) ?? "";
  switch (path.replace(/\/\d+$/, "/ID")) {
    case "/build/ID":
      return describeBuild(findBuild(builds, id));
    case "/build/source-chroot/ID":
      return describeSource(findBuild(builds, id).source);
    case "/build/built-packages/ID":
      return Object.fromEntries(findBuild(builds, id).listedChroots.map((job) => [nameOf(job), packagesOf(job)]));
    case "/build/list":
      return page(listBuilds(builds, query).map(describeBuild), query);
    case "/build-chroot":
      return describeChroot(findChroot(builds, query));
    case "/build-chroot/built-packages":
      return packagesOf(findChroot(builds, query));
    case "/build-chroot/list": {
      // An unknown build is no error on this route.
      const build = builds.find((build) => build.id === required(query, "build_id") && !build.isDeleted);
      return page(build?.listedChroots.map(describeChroot) ?? [], query);
    }
    default:
      throw new ApiError(404, "Such API endpoint doesn't exist");
  }
}

function required(query: URLSearchParams, name: string): string {
  const value = query.get(name);
  if (value === null) throw new ApiError(400, `Missing argument ${name}`);
  return value;
}

function findBuild(builds: readonly Build[], id: string): Build {
  const build = builds.find((build) => build.task.id === Number(id) && !build.isDeleted);
  if (build === undefined) throw new ApiError(404, `Build ${id} does not exist.`);
  return build;
}

function findChroot(builds: readonly Build[], query: URLSearchParams): Job {
  const [build, name] = [findBuild(builds, required(query, "build_id")), required(query, "chrootname")];
  const job = build.listedChroots.find((job) => nameOf(job) === name);
  if (job === undefined) throw new ApiError(404, `Build ${build.id} was not submitted to ${name} chroot.`);
  return job;
}

function listBuilds(builds: readonly Build[], query: URLSearchParams): Build[] {
  const [owner, project] = [required(query, "ownername"), required(query, "projectname")];
  const all = builds.filter(({ task }) => task.owner === owner && task.project === project);
  if (all.length === 0) throw new ApiError(404, `Project ${owner}/${project} does not exist.`);
  const [name, state] = [query.get("packagename"), query.get("status")];
  return all
    .filter((build) => !build.isDeleted)
    .filter((build) => name === null || (build.hasSources && build.task.package === name))
    .filter((build) => state === null || build.state === state)
    .toSorted((a, b) => b.task.id - a.task.id);
}

function page(items: readonly unknown[], query: URLSearchParams) {
  const limit = query.has("limit") ? Number(query.get("limit")) : null;
  const offset = Number(query.get("offset"));
  return {
    items: items.slice(offset, limit === null ? undefined : offset + limit),
    meta: { limit, offset, order: query.get("order") ?? "id", order_type: query.get("order_type") ?? "ASC" },
  };
}

function describeBuild(build: Build) {
  const { task, listedChroots: jobs } = build;
  const starts = jobs.flatMap((job) => job.startedOn ?? []);
  const ends = jobs.flatMap((job) => job.endedOn ?? []);
  return {
    id: task.id,
    state: build.state,
    ownername: task.owner,
    projectname: task.project,
    project_dirname: task.dirname,
    submitter: null,
    is_background: false,
    repo_url: `${build.site.url}/results/${task.owner}/${task.project}`,
    chroots: jobs.map(nameOf).toReversed(),
    submitted_on: build.submittedOn,
    started_on: starts.length > 0 ? Math.min(...starts) : null,
    ended_on: ends.length > 0 && ends.length === jobs.length ? Math.max(...ends) : null,
    source_package: build.hasSources
      ? {
          name: task.package,
          version: `${task.version}-${task.release}`,
          url: build.source.results.url + sourceRpm(task),
        }
      : { name: null, version: null, url: null },
  };
}

function describeSource({ state, hasResultUrl, results }: Job) {
  // Copr gives this 500 in normal operation, whenever the source build has no directory to name.
  if (!hasResultUrl || ["pending", "starting", "forked"].includes(state)) {
    throw new ApiError(500, "Request wasn't successful, there is probably a bug in the Copr code.");
  }
  return { state, result_url: results.url.replace(/\/$/, "") };
}

const describeChroot = (job: Job) => ({
  name: nameOf(job),
  state: job.state,
  started_on: job.startedOn,
  ended_on: job.endedOn,
  result_url: job.hasResultUrl ? job.results.url : null,
});

const nameOf = (job: Job) => job.results.task.chroot;

const packagesOf = (job: Job) => ({ packages: job.state === "succeeded" ? builtPackages(job.results.task) : [] });
