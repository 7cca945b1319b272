import { type Chroot, isSource, type Snapshot } from "./snapshot.ts";
import { isBad, isFinal } from "./vocabulary.ts";

export const exitCodes = {
  succeeded: 0,
  badTarget: 1,
  internalError: 1,
  usage: 2,
  failed: 4,
  unfinished: 8,
  timedOut: 124,
  closedOutput: 141,
} as const;

/** No filter excuses a failed source build. */
export function failsTheWatch(chroot: Chroot): boolean {
  return isBad(chroot.state) && (!chroot.mayFail || isSource(chroot));
}

export function exitCodeOf(
  { builds, errors, state, earlierFailures = 0 }: Pick<Snapshot, "builds" | "errors" | "state"> & Partial<Snapshot>,
  timedOut = false,
): number {
  if (builds.some(({ chroots }) => chroots.some(failsTheWatch))) return exitCodes.failed;
  if (earlierFailures > 0) return exitCodes.failed;
  if (errors.length > 0) return exitCodes.badTarget;
  if (timedOut) return exitCodes.timedOut;
  return isFinal(state) ? exitCodes.succeeded : exitCodes.unfinished;
}
