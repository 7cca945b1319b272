import { describeTask } from "../../model/identity.ts";
import { isRecognized, type LogFacts } from "../log/facts.ts";
import type { Policy } from "../policy.ts";
import type { Problem } from "../problem.ts";
import { logsByRoleOf } from "./observe.ts";
import { isMockLog } from "./trust.ts";
import type { Situation } from "./wanted.ts";

/** Why a chroot cannot be watched by its logs, or `null`. Once a log has been read, no network fault is a reason. */
export function findProblem(situation: Situation): Problem | null {
  const { trust, policy } = situation;
  const hasLog = trust.used.some(isRecognized);
  if (trust.believed.some(({ content }) => content.builder?.log.isTranslated)) {
    return { message: "rpmbuild's output is translated", advice: "Run rpmbuild with LC_ALL=C.UTF-8." };
  }
  for (const log of trust.used) {
    // A backend.log that exists must give the verdict, so an unreadable one would leave the watch hanging.
    const blocksVerdict = log.role === "backend" && (!log.isRemote || isAbandoned(log, policy));
    if (isRecognized(log) || (hasLog && !blocksVerdict)) continue;
    const problem = whyUnreadable(log, policy);
    if (problem) return withLogName(log, problem);
  }
  return hasLog ? whyLost(situation) : whyUnreached(situation);
}

function whyUnreadable(log: LogFacts, policy: Policy): Problem | null {
  const { state, canReread, content } = log;
  const { count, haveWholeLine, otherFormat } = content.bytes;
  if (state.kind === "stalled" && !log.isRemote) return state.fault;
  const isQuiet = policy.readsOnce || log.isRemote || Math.abs(log.quietMs) > policy.patience.firstLineMs;
  if (state.kind !== "ended" && (state.kind !== "caught-up" || !isQuiet || !canReread)) return null;

  if (state.kind === "ended" && state.warning) {
    return { message: state.warning, advice: "Fetch the log again, and unpack it." };
  }
  if (otherFormat) return { message: `it is ${otherFormat} data, not a Copr log`, advice: "Unpack the log first." };
  const mayGrow = !isAbandoned(log, policy);
  if (count === 0) {
    if (mayGrow && (!policy.readsOnce || log.role !== "lone")) return null;
    const advice = canReread
      ? "Fetch it again, or add --wait if it is still to be written."
      : "Pipe in a log or the output of `copr-cli build`, or name a target (see --help).";
    return { message: "it is empty", advice };
  }
  const isHalfWritten = mayGrow && log.role !== "lone" && !haveWholeLine && !policy.readsOnce;
  const advice = "Give a backend.log or a builder-live.log, or a log of mock or rpmbuild in English (LC_ALL=C.UTF-8).";
  return isHalfWritten ? null : { message: "not a Copr log", advice };
}

function isAbandoned({ state, quietMs }: LogFacts, { patience, waitsForTargets }: Policy): boolean {
  return state.kind === "ended" || (quietMs >= patience.quietFileMs && !waitsForTargets);
}

/** The problem where the log that was to give the verdict has been replaced or deleted. */
function whyLost({ trust, policy, now }: Situation): Problem | null {
  const { backend, builder } = logsByRoleOf(trust);
  const log = backend ?? builder;
  if (!log) return null;
  const { state, content } = log;
  if (content.replacedBy) {
    const message = `it was replaced by the log of another build (${describeTask(content.replacedBy)})`;
    return withLogName(log, { message, advice: "Run the command again to watch that one." });
  }
  const isDeleted = state.kind === "absent" && !log.isRemote && now - state.since >= policy.patience.deletedFileMs;
  const advice = "Add --wait if it is to be written again.";
  return isDeleted ? withLogName(log, { message: "it was deleted before its verdict", advice }) : null;
}

/** The problem where no log has been read and none is being read: the logs are unreachable or missing. */
function whyUnreached({ chroot, trust, policy, now }: Situation): Problem | null {
  const states = trust.used.map(({ state }) => state);
  if (states.some(({ kind }) => kind === "reading" || kind === "caught-up")) return null;
  const isAsking = states.some(({ kind }) => kind === "unasked");
  const stalled = states.find((state) => state.kind === "stalled");
  if (stalled) {
    const { since, fault } = stalled;
    const isOver = now - since >= policy.patience.firstContactMs[fault.persistence];
    return isOver && !(isAsking && fault.persistence === "lasting") ? fault : null;
  }
  return isAsking || policy.waitsForTargets ? null : missingLogsProblem(chroot.logs);
}

function missingLogsProblem(logs: readonly LogFacts[]): Problem {
  const named = logs.find(({ isNamed }) => isNamed);
  const isAlone = named && (named.role === "lone" || isMockLog(named));
  const what = isAlone ? "no such file" : `no backend.log or builder-live.log there${named ? "" : ", nor mock's logs"}`;
  if (named && /^[\p{L}\d_+-]+$/u.test(named.location)) {
    return { message: what, advice: `For a project, give its owner too: owner/${named.location}.` };
  }
  if (!logs.some(({ isRemote }) => isRemote)) {
    return { message: what, advice: "Check the path, or add --wait if the log is still to come." };
  }
  const advice = "Check the URL, or add --wait if the build has not started. Copr prunes old logs.";
  return { message: `${what} (HTTP 404)`, advice };
}

function withLogName({ role, name }: LogFacts, { message, advice }: Problem): Problem {
  return { message: role === "lone" ? message : `${message} (${name})`, advice };
}
