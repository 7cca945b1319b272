import { owner, projectName } from "./project.ts";
import { allBuilds, builds, type Job, type PlannedBuild, stateOfBuild, stateOfJob } from "./timetable.ts";

export interface Moment {
  /** The current time by the timetable, which counts from the start of the demo. */
  readonly atMs: number;
  /** The Unix time from which the timetable counts. */
  readonly epochMs: number;
}

/** As on Fedora's Copr, the logs have a host of their own, and so a request limit of their own. */
const results = `https://download.example.org/results/${owner}/${projectName}`;
/** The whole rebuild was submitted at once, five hours before the demo starts. */
const submittedMs = -5 * 3600_000;

export function resultsUrlOf(job: Job): string {
  return `${results}/${job.chroot}/0${job.buildId}-${job.package}/`;
}

/** The reply of a route under `/api_3/`, or `undefined` where Copr would not find it. */
export function answer(route: string, query: URLSearchParams, moment: Moment): unknown {
  const isOurs = query.get("ownername") === owner && query.get("projectname") === projectName;
  if (route === "monitor" && isOurs) return monitor(moment);
  if (route === "build/list" && isOurs) return listBuilds(query, moment);

  const id = Number(query.get("build_id") ?? route.split("/").at(-1));
  const build = allBuilds.find((each) => each.id === id);
  if (!build) return undefined;
  if (route === `build/${id}`) return describeBuild(build, moment);
  if (route === `build/source-chroot/${id}`) return { state: "succeeded", result_url: null };
  if (route === `build/built-packages/${id}`) return {};
  return route === "build-chroot/list" ? { items: build.jobs.map((job) => describeJob(job, moment)) } : undefined;
}

function monitor({ atMs }: Moment): unknown {
  const cellOf = (job: Job): unknown => ({
    state: stateOfJob(job, atMs),
    build_id: job.buildId,
    pkg_version: `${job.version}-1`,
    url_backend_log: atMs < job.startMs ? null : `${resultsUrlOf(job)}backend.log${atMs < job.endMs ? "" : ".gz"}`,
  });
  const packages = builds
    .toSorted((a, b) => (a.package < b.package ? -1 : 1))
    .map(({ package: name, jobs }) => ({
      name,
      chroots: Object.fromEntries(jobs.map((job) => [job.chroot, cellOf(job)])),
    }));
  return { output: "ok", message: "Project monitor request successful", packages };
}

function listBuilds(query: URLSearchParams, moment: Moment): unknown {
  const name = query.get("packagename");
  const offset = Number(query.get("offset"));
  const items = allBuilds
    .filter((build) => name === null || build.package === name)
    .reverse()
    .slice(offset, offset + Number(query.get("limit") ?? allBuilds.length));
  return { items: items.map((build) => describeBuild(build, moment)) };
}

function describeBuild(build: PlannedBuild, { atMs, epochMs }: Moment): unknown {
  return {
    id: build.id,
    state: stateOfBuild(build, atMs),
    ownername: owner,
    projectname: projectName,
    project_dirname: projectName,
    repo_url: results,
    chroots: build.jobs.map(({ chroot }) => chroot),
    submitted_on: (epochMs + Math.min(submittedMs, ...build.jobs.map(({ startMs }) => startMs))) / 1000,
    source_package: { name: build.package, version: `${build.version}-1`, url: null },
  };
}

function describeJob(job: Job, { atMs, epochMs }: Moment): unknown {
  const ifPast = (ms: number): number | null => (atMs < ms ? null : (epochMs + ms) / 1000);
  return {
    name: job.chroot,
    state: stateOfJob(job, atMs),
    started_on: ifPast(job.startMs),
    ended_on: ifPast(job.endMs),
    result_url: atMs < job.startMs ? null : resultsUrlOf(job),
  };
}
