import { readFileSync } from "node:fs";

/**
 * Whether this process is a background job, which is stopped as soon as it changes the terminal's modes. Node has no
 * `tcgetpgrp`, so this can be found out only on Linux.
 */
export function isInBackground(): boolean {
  if (process.platform !== "linux") return false;
  try {
    const stat = readFileSync("/proc/self/stat", "latin1");
    const [, , group, , , foregroundGroup] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return Number(foregroundGroup) > 0 && group !== foregroundGroup;
  } catch {
    return false;
  }
}
