import type { Observation } from "./observation.ts";

export const staleAfterMs = 3 * 24 * 3600_000;
/** Copr writes each record at once, so a record that arrives this long after its date is from a recording. */
const recordingLagMs = 10 * 60_000;

export interface LogClock {
  /** The present moment, on the time scale of the chroot's logs. */
  readonly now: number;
  readonly lastSignOfLife: number;
  readonly isStale: boolean;
}

/**
 * Works out the clock of an unfinished chroot. A log that is seen to grow is followed whatever its dates, and then
 * keeps its own time.
 */
export function logClockOf({ api, backend, builder, mayYetGrow }: Observation, now: number): LogClock {
  const lastSignOfLife = backend?.log.lastRecordAt ?? builder?.modifiedAt ?? now;
  const isOld = !api && now - lastSignOfLife > staleAfterMs;
  const grewAt = Math.max(backend?.growth?.at ?? 0, builder?.growth?.at ?? 0);
  if (isOld && now - grewAt > staleAfterMs) return { now: lastSignOfLife, lastSignOfLife, isStale: !mayYetGrow };
  const lagMs = backend?.growth?.lagMs ?? (isOld ? now - lastSignOfLife : 0);
  return {
    now: Math.max(lagMs > recordingLagMs && !api ? now - lagMs : now, lastSignOfLife),
    lastSignOfLife,
    isStale: false,
  };
}
