import type { Build, BuildOptions } from "./copr/build.ts";
import type { Copr } from "./copr.ts";
import { backend, builder } from "./logs.ts";
import type { Transcript } from "./transcript.ts";

/** A build whose chroots fail with this builder log. */
export function addWithLog(
  copr: Copr,
  name: string,
  logOf: (task) => string | Buffer,
  options: BuildOptions = {},
): Build {
  const build = copr.addBuild({ package: name, ...options });
  build.source.endPruned("succeeded");
  for (const job of build.chroots) {
    const { results } = job.endPruned("failed");
    results.record(backend.failed(results.task)).builderLog.append(logOf(results.task));
    results.compress();
  }
  return build;
}

/** A build in which dnf prints these lines, or finds no match for this requirement. */
export function addLacking(copr: Copr, name: string, lack: string, options?: BuildOptions): Build {
  const logOf = (task) => {
    const ending = builder.missingDependency(task, lack.includes("\n") ? "LACK" : lack);
    const start = builder.header(task) + builder.buildroot(task) + builder.builddepStart(task);
    return start + ending.replace("No match for argument: LACK", lack);
  };
  return addWithLog(copr, name, logOf, options);
}

/** One field of each package's first failure. */
export function fieldByPackage({ snapshot }: Transcript, pick: (failure) => unknown): Record<string, unknown> {
  const failed = snapshot?.builds.filter(({ chroots }) => chroots.some(({ failure }) => failure)) ?? [];
  return Object.fromEntries(
    failed.map((build) => [build.package, pick(build.chroots.find(({ failure }) => failure)?.failure)]),
  );
}
