import { builtPackages } from "../logs/task.ts";
import type { Build, Job } from "./build.ts";
import type { Database, Project } from "./database.ts";
import { serveMonitor } from "./monitor.ts";
import { ApiError, json, type Reply } from "./reply.ts";

/** Answers the routes under /api_3 that tell about builds and projects. */
export function serveApi(database: Database, url: URL): Reply {
  const path = url.pathname.replace(/^\/api_3/, "").replace(/\/$/, "");
  const query = url.searchParams;
  try {
    return path === "/monitor" ? serveMonitor(findProject(database, query), query) : json(route(database, path, query));
  } catch (error) {
    if (error instanceof ApiError) return json({ error: error.message }, error.status);
    throw error;
  }
}

function route(database: Database, path: string, query: URLSearchParams): unknown {
  const id = path.split("/").at(-1) ?? "";
  switch (path.replace(/\/\d+$/, "/ID")) {
    case "/build/ID":
      return describeBuild(findBuild(database, id));
    case "/build/source-chroot/ID":
      return describeSource(findBuild(database, id).source);
    case "/build/built-packages/ID":
      return Object.fromEntries(findBuild(database, id).listedChroots.map((job) => [nameOf(job), packagesOf(job)]));
    case "/build/list":
      return page(listBuilds(findProject(database, query), query), describeBuild, query);
    case "/build-chroot":
      return describeChroot(findChroot(database, query));
    case "/build-chroot/built-packages":
      return packagesOf(findChroot(database, query));
    case "/build-chroot/list":
      // An unknown build is no error on this route.
      return page(database.build(required(query, "build_id"))?.listedChroots ?? [], describeChroot, query);
    case "/project":
      return describeProject(findProject(database, query));
    case "/project/list":
      return page(listProjects(database, query), describeProject, query);
    case "/project/search":
      return page(searchProjects(database, query), describeProject, query);
    case "/build/source-build-config/ID":
      return describeSourceConfig(findBuild(database, id));
    default:
      throw new ApiError(404, "Such API endpoint doesn't exist");
  }
}

function required(query: URLSearchParams, name: string): string {
  const value = query.get(name);
  if (value === null) throw new ApiError(400, `Missing argument ${name}`);
  return value;
}

function findBuild(database: Database, id: string): Build {
  const build = database.build(id);
  if (build === undefined) throw new ApiError(404, `Build ${id} does not exist.`);
  return build;
}

function findChroot(database: Database, query: URLSearchParams): Job {
  const [build, name] = [findBuild(database, required(query, "build_id")), required(query, "chrootname")];
  if (name.split("-").length < 3) throw new ApiError(500, "Chroot identification is not valid");
  const job = build.listedChroots.find((job) => nameOf(job) === name);
  if (job === undefined) throw new ApiError(404, `Build ${build.id} was not submitted to ${name} chroot.`);
  return job;
}

function findProject(database: Database, query: URLSearchParams): Project {
  const [owner, name] = [required(query, "ownername"), required(query, "projectname")];
  const project = database.project(owner, name);
  if (project) return project;
  const isUnknownGroup = owner.startsWith("@") && !database.hasOwner(owner);
  throw new ApiError(404, `${isUnknownGroup ? `Group ${owner.slice(1)}` : `Project ${owner}/${name}`} does not exist.`);
}

/** An empty owner lists the whole instance. */
function listProjects(database: Database, query: URLSearchParams): Project[] {
  const owner = query.get("ownername");
  const projects = database.projects.filter((project) => !owner || project.owner === owner);
  return query.get("order_type") === "DESC" ? projects.toReversed() : projects;
}

/** Both halves match anywhere and in any case, and the newest comes first. */
function searchProjects(database: Database, query: URLSearchParams): Project[] {
  const [owner = "", name = ""] = required(query, "query").toLowerCase().split("/");
  return database.projects
    .filter((project) => project.owner.toLowerCase().includes(owner) && project.name.toLowerCase().includes(name))
    .toReversed();
}

function describeSourceConfig({ sourceConfig }: Build) {
  return { ...sourceConfig, memory_limit: 2048, timeout: 18000, is_background: false };
}

function listBuilds(project: Project, query: URLSearchParams): Build[] {
  const [name, state] = [query.get("packagename"), query.get("status")];
  return project
    .newestFirst()
    .filter((build) => (name === null || build.packageName === name) && (state === null || build.state === state));
}

function page<Item>(items: readonly Item[], describe: (item: Item) => unknown, query: URLSearchParams) {
  const limit = query.has("limit") ? Number(query.get("limit")) : null;
  const offset = Number(query.get("offset"));
  const [order, orderType] = [query.get("order") ?? "id", query.get("order_type") ?? "ASC"];
  if (!["ASC", "DESC"].includes(orderType)) throw new ApiError(500, "{'order_type': ['Not a valid choice.']}");
  // Copr takes any column of its table. This one knows only the id.
  if (order !== "id") throw new ApiError(500, `Cannot order by ${order}`);
  return {
    items: items.slice(offset, limit === null ? undefined : offset + limit).map(describe),
    meta: { limit, offset, order, order_type: orderType },
  };
}

function describeProject({ id, owner, name, hasManualRepository, builds }: Project) {
  const repositories = builds.flatMap(({ chroots, site }) =>
    chroots.map((job) => [nameOf(job), `${site.url}/results/${owner}/${name}/${nameOf(job)}/`]),
  );
  return {
    id,
    name,
    ownername: owner,
    full_name: `${owner}/${name}`,
    devel_mode: hasManualRepository,
    chroot_repos: Object.fromEntries(repositories),
    ...defaultSettings,
  };
}

const defaultSettings = {
  additional_repos: [],
  appstream: false,
  auto_prune: true,
  bootstrap: "default",
  contact: null,
  description: "",
  enable_net: false,
  follow_fedora_branching: true,
  homepage: null,
  instructions: "",
  isolation: "default",
  module_hotfixes: false,
  packit_forge_projects_allowed: [],
  persistent: false,
  repo_priority: null,
  storage: "backend",
  unlisted_on_hp: false,
};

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
    submitter: "alice",
    is_background: false,
    repo_url: `${build.site.url}/results/${task.owner}/${task.project}`,
    chroots: jobs.map(nameOf).toReversed(),
    submitted_on: build.submittedOn,
    started_on: starts.length > 0 ? Math.min(...starts) : null,
    ended_on: ends.length > 0 && ends.length === jobs.length ? Math.max(...ends) : null,
    source_package: { name: build.packageName, version: build.packageVersion, url: build.srpmUrl },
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
