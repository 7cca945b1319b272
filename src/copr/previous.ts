import type { CoprApi } from "./api.ts";
import type { ApiBuild } from "./schemas.ts";

const lastBuilds = 10;

/** Seconds that each chroot took when it last succeeded. A build that failed as a whole may hold such a chroot too. */
export async function previousDurations(
  api: CoprApi,
  build: ApiBuild,
  chroots: readonly string[],
): Promise<Map<string, number>> {
  const durations = new Map<string, number>();
  const name = build.source_package.name;
  if (!name) return durations;
  const isMissing = (chroot: string): boolean => chroots.includes(chroot) && !durations.has(chroot);

  const history = await api.builds({
    owner: build.ownername,
    project: build.projectname,
    package: name,
    limit: lastBuilds,
  });
  for (const earlier of history.filter(({ id }) => id < build.id)) {
    if (!earlier.chroots.some(isMissing)) continue;
    for (const { name: chroot, state, started_on, ended_on } of await api.chroots(earlier.id)) {
      if (isMissing(chroot) && state === "succeeded" && started_on && ended_on && ended_on > started_on) {
        durations.set(chroot, (ended_on - started_on) / 1000);
      }
    }
  }
  return durations;
}
