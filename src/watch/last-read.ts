import type { LogWatch } from "./log-watch.ts";

const silenceLimitMs = 15_000;
/** Just after a build, a CDN may still hold a 404 for its gzipped logs. */
const freshAbsenceLimitMs = 3000;
const freshForMs = 60_000;

export interface Finish {
  /** When the final state was learned. */
  readonly seenAt: number;
  readonly endedAt: number | null;
}

/** How the reading of a log stands once its chroot has a final state. Giving up costs a warning, never the verdict. */
export function lastReadOf(
  log: LogWatch,
  finish: Finish,
  once: boolean,
  now: number,
): "going" | "done" | { warning: string } {
  if (log.status === "ended") return "done";
  if (log.status === "caught-up" && (once || log.content.hasVerdict || log.currentAsOf >= finish.seenAt)) return "done";
  if (log.troubleSince === null) return "going";

  const troubleMs = now - Math.max(log.troubleSince, finish.seenAt);
  if (log.status === "absent") {
    const isFresh = finish.endedAt !== null && now - finish.endedAt < freshForMs;
    const remoteLimitMs = log.wasSeen ? silenceLimitMs : isFresh ? freshAbsenceLimitMs : 0;
    if (log.source.medium === "url" && (troubleMs < remoteLimitMs || log.absences < 2)) return "going";
    return { warning: `${log.name} is gone: it was never written, or has been pruned.` };
  }
  const isHopeless = log.source.medium === "file" && log.status === "stalled";
  if (troubleMs < silenceLimitMs && !isHopeless) return "going";
  return { warning: `${log.name} could not be read to its end: ${log.fault?.message ?? "the server is too slow"}.` };
}
