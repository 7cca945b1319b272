import type { LogFile } from "../results.ts";
import type { ApiState, Build, Job } from "./build.ts";
import type { Project } from "./database.ts";
import { ApiError, type Reply, reply } from "./reply.ts";

const statusCodes: Record<ApiState, number> = {
  failed: 0,
  succeeded: 1,
  canceled: 2,
  running: 3,
  pending: 4,
  skipped: 5,
  starting: 6,
  importing: 7,
  forked: 8,
  waiting: 9,
  unknown: 1000,
};

/** `url_build` is accepted, and adds nothing. */
const knownFields = ["url_build_log", "url_backend_log", "url_build"];

/** The newest build of each package in each chroot of one directory, streamed with a package on each line. */
export function serveMonitor(project: Project, query: URLSearchParams): Reply {
  const fields = query.getAll("additional_fields[]");
  const wrong = fields.filter((field) => !knownFields.includes(field));
  if (wrong.length > 0) throw new ApiError(400, `Wrong additional_fields argument(s): ${wrong.join(", ")}`);

  const directory = query.get("project_dirname") ?? project.name;
  if (directory !== project.name && !project.builds.some(({ task }) => task.dirname === directory)) {
    throw new ApiError(404, `Dirname '${directory}' doesn't exist in '${project.owner}/${project.name}' copr`);
  }

  const packages = new Map<string, Record<string, unknown>>();
  for (const build of project.newestFirst()) {
    const name = build.packageName;
    if (name === null || build.task.dirname !== directory) continue;
    for (const job of build.listedChroots) {
      const cells = packages.get(name) ?? {};
      packages.set(name, cells);
      cells[job.results.task.chroot] ??= describeCell(build, job, fields);
    }
  }
  const lines = [...packages.keys()].sort().map((name) => JSON.stringify({ name, chroots: packages.get(name) }));
  const body = `{"output": "ok","message": "Project monitor request successful","packages": [\n${lines.join(",\n")}]}`;
  return { ...reply(200, { "content-type": "application/json" }, body), isChunked: true };
}

function describeCell(build: Build, job: Job, fields: readonly string[]) {
  const { builderLog, backendLog } = job.results;
  return {
    state: job.state,
    status: statusCodes[job.state],
    build_id: build.task.id,
    ...(fields.includes("url_build_log") && { url_build_log: logUrl(job, builderLog, ["running"]) }),
    ...(fields.includes("url_backend_log") && { url_backend_log: logUrl(job, backendLog, ["starting", "running"]) }),
    pkg_version: build.packageVersion,
  };
}

function logUrl({ state, hasResultUrl }: Job, log: LogFile, liveStates: readonly ApiState[]): string | null {
  if (liveStates.includes(state)) return log.url;
  return hasResultUrl && ["succeeded", "failed", "canceled"].includes(state) ? `${log.url}.gz` : null;
}
