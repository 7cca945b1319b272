import type { LogRole } from "../model/vocabulary.ts";

export const logFileNames: Readonly<Record<LogRole, string>> = {
  backend: "backend.log",
  builder: "builder-live.log",
  "mock-build": "build.log",
  "mock-root": "root.log",
};

export const coprRoles: readonly LogRole[] = ["backend", "builder"];
export const mockRoles: readonly LogRole[] = ["mock-build", "mock-root"];

/** Splits a path that ends in the name of one of a chroot's logs. The directory is empty, or ends in a slash. */
export function splitLogPath(path: string): { directory: string; role: LogRole } | null {
  const directory = path.slice(0, path.lastIndexOf("/") + 1);
  const name = path.slice(directory.length).replace(/\.gz$/, "");
  const role = [...coprRoles, ...mockRoles].find((each) => logFileNames[each] === name);
  return role ? { directory, role } : null;
}

/** The plain name and then the gzipped one: Copr gzips `X.log` to `X.log.gz` and removes the plain file. */
export function namesOfLog(path: string): [string, ...string[]] {
  const plain = splitLogPath(path) ? path.replace(/\.gz$/, "") : path;
  return plain.endsWith(".gz") ? [plain] : [plain, `${plain}.gz`];
}
