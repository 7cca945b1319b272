import { readFileSync } from "node:fs";

/**
 * A job in the background is stopped as soon as it changes the terminal's modes. Node has no `tcgetpgrp`, so only
 * Linux can tell.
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
