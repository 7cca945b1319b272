import type { Build, Snapshot } from "./snapshot.ts";

const maxFullBuilds = 4;
const maxListedBuilds = 20;

/** With more than a few builds, a report gives each at most a line. */
export function isBrief({ builds }: Pick<Snapshot, "builds">): boolean {
  return builds.length > maxFullBuilds;
}

/** The builds that a report names one by one. Where there are too many, it gives only the totals and the causes. */
export function listedBuilds({ builds }: Pick<Snapshot, "builds">): readonly Build[] {
  return builds.length > maxListedBuilds ? [] : builds;
}
