import type { CoprApi } from "../../../copr/api.ts";
import type { ApiBuild } from "../../../copr/schemas.ts";
import { isUnfinished } from "../../../copr/states.ts";
import type { Filters } from "../filters.ts";
import { type Activity, newestOf } from "./activity.ts";
import { listedBuilds } from "./listed-builds.ts";

/** The first page is enough for nearly every project. The larger ones are for the middle of a mass rebuild. */
const pageSizes = [30, 500, 4000];
/** Copr ends a build after 30 hours at most, and the rest of these two days allows for its time in the queue. */
const longestBuildMs = 2 * 24 * 3600_000;

export interface ProjectLook {
  readonly activity: Activity;
  /** The listed builds that the filters may want, newest first. */
  readonly wanted: readonly ApiBuild[];
}

/**
 * Reads a project's builds as far back as one may be unfinished, and on to its latest wanted build. Returns `null` if
 * the project is gone.
 */
export async function lookAtProject(
  api: CoprApi,
  place: { readonly owner: string; readonly project: string },
  before: Activity | null,
  filters: Filters,
  now: number,
): Promise<ProjectLook | null> {
  let builds: ApiBuild[] | null = [];
  /** The list has been read to its end, or back to where the last look left off. */
  let isComplete = false;
  let isWhole = false;
  const isWanted = (build: ApiBuild): boolean => mayBeWanted(build, filters);
  for (const limit of pageSizes) {
    builds = await listedBuilds(api, { ...place, limit });
    if (!builds) return null;
    const oldest = builds.at(-1);
    isWhole = builds.length < limit;
    isComplete = isWhole || (oldest?.id ?? 0) <= (before?.finishedUpTo ?? 0);
    if (!oldest || isComplete) break;
    const isOld = api.now() - (oldest.submitted_on ?? 0) > longestBuildMs;
    const lacksLatest = !filters.onlyPackage && !builds.some(isWanted);
    if (isOld && !lacksLatest) break;
  }
  const wanted = builds.filter(isWanted);
  const name = filters.onlyPackage;
  if (name !== undefined && !isComplete && !wanted.some((build) => build.source_package.name === name)) {
    wanted.push(...((await listedBuilds(api, { ...place, package: name, limit: 30 })) ?? []).filter(isWanted));
  }

  const named = wanted.map(({ id, source_package }) => ({ id, package: source_package.name }));
  const beyondList = isWhole ? [] : (before?.latest ?? []).filter(({ id }) => id < (builds.at(-1)?.id ?? 0));
  const candidates = [...named, ...beyondList].filter((build) => build.package !== null || !filters.hasPackages);
  const newestId = builds[0]?.id ?? 0;
  const activity = {
    askedAt: now,
    builtAt: builds[0]?.submitted_on ?? 0,
    newestId: Math.max(newestId, before?.newestId ?? 0),
    finishedUpTo: (builds.findLast(isUnfinished)?.id ?? newestId + 1) - 1,
    isActive: wanted.some(isUnfinished),
    latest: newestOf(candidates, filters.hasPackages),
  };
  return { activity, wanted };
}

/** Until its source stage is over, a build may have neither a package's name nor chroots. */
function mayBeWanted(build: ApiBuild, filters: Filters): boolean {
  const {
    chroots,
    source_package: { name },
  } = build;
  const isPackageWanted = name === null ? !filters.hasPackages || isUnfinished(build) : filters.wantsPackage(name);
  return isPackageWanted && (chroots.length === 0 || chroots.some((chroot) => filters.wantsChroot(chroot)));
}
