import type { CoprApi } from "./api.ts";
import type { ApiBuild } from "./schemas.ts";
import type { ProjectTarget } from "./targets.ts";

const newestBuilds = 100;
const maxPages = 10;

export interface ListOptions {
  readonly package?: string;
  /** Only builds with a higher id. */
  readonly afterId?: number;
}

/** The newest builds of one project directory, newest first. Copr's list mixes all directories, so it may take pages. */
export async function listBuilds(
  api: CoprApi,
  target: ProjectTarget,
  options: ListOptions = {},
): Promise<{ builds: ApiBuild[]; newestId: number }> {
  const { afterId = 0, package: name = target.package } = options;
  const project = target.directory.replace(/:.*/, "");
  const limit = afterId > 0 ? 20 : newestBuilds;
  const builds = new Map<number, ApiBuild>();
  let newestId = afterId;
  for (let page = 0; page < maxPages && builds.size < newestBuilds; page++) {
    const items = await api.builds({ owner: target.owner, project, package: name, limit, offset: page * limit });
    for (const build of items) {
      newestId = Math.max(newestId, build.id);
      if (build.id > afterId && (build.project_dirname ?? project) === target.directory) builds.set(build.id, build);
    }
    if (items.length < limit || items.some(({ id }) => id <= afterId)) break;
  }
  return { builds: [...builds.values()].sort((a, b) => b.id - a.id).slice(0, newestBuilds), newestId };
}
