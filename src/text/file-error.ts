import { getSystemErrorMap } from "node:util";

/** Returns the system's own words for an error, such as `no space left on device`. */
export function describeFileError(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
