import type { Observation } from "./observation.ts";

export const staleAfterMs = 3 * 24 * 3600_000;
/** Copr writes a record the moment that it makes it. One that comes this much later is from a recording. */
const recordingLagMs = 10 * 60_000;

export interface LogClock {
  /** The present by the times in the chroot's logs. */
  readonly now: number;
  readonly lastSignOfLife: number;
  readonly isStale: boolean;
}

/** For an unfinished chroot. A log that is seen to grow is followed whatever its dates, and then keeps its own time. */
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
