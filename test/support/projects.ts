import type { Build, BuildOptions } from "./copr/build.ts";
import type { Copr } from "./copr.ts";
import type { Transcript } from "./transcript.ts";

export const project = "@demo/tools";

/** Builds of `PREFIX-0` and on, which have no logs until a test gives them some. */
export function addMany(copr: Copr, count: number, prefix: string, options: BuildOptions = {}): Build[] {
  return Array.from({ length: count }, (_, index) => copr.addBuild({ package: `${prefix}-${index}`, ...options }));
}

export const addFinished = (...args: Parameters<typeof addMany>) => addMany(...args).map((build) => build.endPruned());

/** Their sources are imported, and their chroots wait in the queue. */
export function addQueued(...args: Parameters<typeof addMany>): Build[] {
  const builds = addMany(...args);
  for (const { source, chroots } of builds) {
    source.endPruned("succeeded");
    for (const job of chroots) job.state = "pending";
  }
  return builds;
}

/** A build whose chroots all fail with this line, and have their logs. */
export function addFailed(copr: Copr, name: string, cause?: string, options: BuildOptions = {}): Build {
  const build = copr.addBuild({ package: name, ...options });
  build.source.endPruned("succeeded");
  for (const job of build.chroots) job.fail(cause);
  return build;
}

export const packagesOf = ({ snapshot }: Transcript) => snapshot?.builds.map((build) => build.package).sort();

/** How many chroots of the snapshot are in each state. */
export function countsOf({ snapshot }: Transcript): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { state } of snapshot?.builds.flatMap(({ chroots }) => chroots) ?? [])
    counts[state] = (counts[state] ?? 0) + 1;
  return counts;
}
