import type { WatchOptions } from "./context.ts";
import type { LogPair } from "./log-pair.ts";
import type { LogWatch } from "./log-watch.ts";
import { type Problem, patienceMs } from "./patience.ts";

/** A file that changed this recently may be a log whose first telling line is still to come. */
const stillStartingMs = 1000;

/** Why a log target cannot be watched, if it cannot. Once one of its logs has been read, no fault is such a reason. */
export function findLogProblem(logs: LogPair, options: WatchOptions, now: number): Problem | null {
  const { primary, all } = logs;
  const isRecognized = all.some(({ content }) => content.kind !== null);
  for (const log of all) {
    // A backend.log that is there must decide, so a local one that cannot would leave the watch hanging.
    const blocksVerdict = log.expected === "backend" && log.source.medium === "file";
    if (log.content.kind !== null || (isRecognized && !blocksVerdict)) continue;
    const problem = unreadable(log, options, now);
    if (problem) return log === primary && logs.sources.directory === null ? problem : naming(log, problem);
  }
  if (isRecognized || all.some((log) => log.content.wasCaughtUp || log.status === "reading")) return null;

  const isAsking = all.some(({ status }) => status === "unasked");
  const stalled = all.find(({ status }) => status === "stalled");
  if (stalled?.fault) {
    const isOver = now - (stalled.troubleSince ?? now) >= patienceMs(stalled.fault, options);
    return isOver && !(isAsking && stalled.fault.outlook === "lasting") ? stalled.fault : null;
  }
  return isAsking || options.wait || !primary ? null : missing(primary, logs.sources.directory !== null);
}

function unreadable(log: LogWatch, { once }: WatchOptions, now: number): Problem | null {
  const { byteCount, hasWholeLine, otherFormat } = log.content.decoder;
  const isPipe = log.source.medium === "pipe";
  if (log.status === "stalled" && log.source.medium === "file") return log.fault;
  const isQuiet = once || Math.abs(now - (log.content.modifiedAt ?? log.checkedAt ?? now)) > stillStartingMs;
  if (log.status !== "ended" && (log.status !== "caught-up" || !isQuiet || isPipe)) return null;

  if (log.warning) return { message: log.warning, advice: "Fetch the log again, and unpack it." };
  if (otherFormat) return { message: `it is ${otherFormat} data, not a Copr log`, advice: "Unpack the log first." };
  if (byteCount === 0) {
    const mayGrow = log.status !== "ended" && (!once || log.expected !== null);
    const advice = isPipe
      ? "Pipe in a log or the output of `copr-cli build`, or name a target (see --help)."
      : "Fetch it again.";
    return mayGrow ? null : { message: "it is empty", advice };
  }
  const isHalfWritten = log.expected !== null && !hasWholeLine && !once && log.status !== "ended";
  if (isHalfWritten) return null;
  const advice = "Give a backend.log or a builder-live.log, or mock's build.log or root.log.";
  return { message: "not a Copr log", advice };
}

function naming(log: LogWatch, { message, advice }: Problem): Problem {
  return { message: `${message} (${log.name})`, advice };
}

function missing({ source }: LogWatch, hasSibling: boolean): Problem {
  const what = hasSibling ? "no backend.log or builder-live.log there" : "no such file";
  if (/^[\w+-]+$/.test(source.location)) {
    return { message: what, advice: `For a project, give its owner too: owner/${source.location}.` };
  }
  if (source.medium === "file")
    return { message: what, advice: "Check the path, or add --wait if the log is still to come." };
  const advice = "Check the URL, or add --wait if the build has not started. Copr prunes old logs.";
  return { message: `${what} (HTTP 404)`, advice };
}
