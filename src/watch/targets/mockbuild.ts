// `fedpkg mockbuild` leaves each build in results_NAME/VERSION/RELEASE.
import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { logFileNames, mockRoles, namesOfLog } from "../../copr/log-files.ts";

export function isMockbuildResults(directory: string): boolean {
  return basename(resolve(directory)).startsWith("results_");
}

/** The directory of the build whose logs were written last, or `null` if there is none or the logs lie right here. */
export function newestMockbuild(results: string): string | null {
  const hasOwnLogs = Object.values(logFileNames).some((name) => modifiedAt(results, name) > 0);
  const builds = (hasOwnLogs ? [] : entriesOf(results).flatMap(entriesOf)).map((directory) => ({
    directory,
    at: Math.max(...mockRoles.map((role) => modifiedAt(directory, logFileNames[role]))),
  }));
  return builds.filter(({ at }) => at > 0).sort((a, b) => b.at - a.at)[0]?.directory ?? null;
}

/** The paths in a directory; none for a file, or for a directory that cannot be read. */
function entriesOf(directory: string): string[] {
  try {
    return readdirSync(directory).map((name) => join(directory, name));
  } catch {
    return [];
  }
}

/** When a log, plain or gzipped, was last written; 0 for a log that is not there. */
function modifiedAt(directory: string, name: string): number {
  try {
    return Math.max(
      ...namesOfLog(join(directory, name)).map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0),
    );
  } catch {
    return 0;
  }
}
