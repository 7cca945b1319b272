import type { TailOnly } from "../../follow/chunk.ts";
import { judgeChroot } from "../../model/chroot.ts";
import type { Observation } from "../../model/observation.ts";
import { stateOf } from "../../model/verdict.ts";
import { isFinal } from "../../model/vocabulary.ts";
import type { LogFacts } from "../log/facts.ts";
import { hasAnswered, troubleOf } from "../log/state.ts";
import type { Policy } from "../policy.ts";
import type { Problem } from "../problem.ts";
import type { ChrootFacts } from "./facts.ts";
import { lastReadOf } from "./last-read.ts";
import { isBackendAbsent, type LogsByRole, logsByRoleOf, observe } from "./observe.ts";
import { findProblem } from "./problem.ts";
import { isMockLog, type Trust, trustOf } from "./trust.ts";
import { isStreamed, isWanted, type Situation, tailOnlyFor } from "./wanted.ts";

/** What to do with one log. */
export type Order =
  | { readonly kind: "leave" | "hurry" | "stop" }
  | { readonly kind: "open"; readonly tailOnly: TailOnly | undefined; readonly isStreamed: boolean };

/** How far the reading of a chroot's logs has come. */
export type ReadingProgress =
  /** Some log that matters has not been read once. */
  | { readonly kind: "first-read" }
  | { readonly kind: "following" }
  /** Nothing more will be read: the verdict and its cause are complete, or will never come. */
  | { readonly kind: "settled" }
  | { readonly kind: "refused"; readonly problem: Problem };

export interface ReadingPlan {
  /** One order for each log, in the order of `ChrootFacts.logs`. */
  readonly orders: readonly Order[];
  readonly progress: ReadingProgress;
  readonly finalSince: number | null;
  /** The worker tells the frontend right after it logs its verdict, so the API is worth asking again soon. */
  readonly expectsApiNews: boolean;
  readonly observation: Observation;
  readonly trust: Trust;
  readonly logsByRole: LogsByRole;
}

/** Decides which of a chroot's logs to read now, and whether anything is left to learn from them. */
export function planReading(chroot: ChrootFacts, policy: Policy, now: number): ReadingPlan {
  const trust = trustOf(chroot);
  const logsByRole = logsByRoleOf(trust);
  const observation = observe(chroot, trust, policy, now);
  const situation = { chroot, trust, observation, policy, now };
  const finalSince = isFinal(stateOf(observation)) ? (chroot.finalSince ?? now) : null;
  const wanted = chroot.logs.filter((log) => isWanted(log, situation));
  const { progress, awaited, warnings } = wanted.some((log) => needsOpening(log, situation))
    ? assessed("first-read")
    : assess(wanted, finalSince, situation);

  const isOver = progress.kind === "settled" || progress.kind === "refused";
  const orderFor = (log: LogFacts): Order => {
    if (isOver || !wanted.includes(log)) return { kind: log.following === "no" ? "leave" : "stop" };
    if (!needsOpening(log, situation)) return { kind: awaited.includes(log) ? "hurry" : "leave" };
    return { kind: "open", tailOnly: tailOnlyFor(log, situation), isStreamed: isStreamed(log, situation) };
  };
  const verdictAt = observation.backend?.verdict ? logsByRole.backend?.content.overAt : null;
  return {
    orders: chroot.logs.map(orderFor),
    progress,
    finalSince,
    expectsApiNews: finalSince === null && now - (verdictAt ?? -Infinity) < policy.patience.apiVerdictMs,
    observation: { ...observation, isSettled: isOver, warnings: [...observation.warnings, ...warnings] },
    trust,
    logsByRole,
  };
}

interface Assessment {
  readonly progress: ReadingProgress;
  /** The logs whose next answer is all that is missing, so that their polls are hurried. */
  readonly awaited: readonly LogFacts[];
  readonly warnings: readonly string[];
}

const assessed = (kind: "first-read" | "following" | "settled", awaited: readonly LogFacts[] = []): Assessment => ({
  progress: { kind },
  awaited,
  warnings: [],
});

function needsOpening(log: LogFacts, situation: Situation): boolean {
  return log.following === "no" || (log.following === "tail" && !tailOnlyFor(log, situation));
}

function assess(wanted: readonly LogFacts[], finalSince: number | null, situation: Situation): Assessment {
  const { chroot, trust } = situation;
  const used = wanted.filter((log) => trust.used.includes(log));
  if (finalSince !== null) return afterVerdict(used, finalSince, situation);
  const problem = chroot.api ? null : findProblem(situation);
  if (problem) return { progress: { kind: "refused", problem }, awaited: [], warnings: [] };

  const unconfirmed = unconfirmedAbsence(situation);
  if (unconfirmed) return assessed("first-read", [unconfirmed]);
  if (!wanted.every((log) => hasAnsweredOrTimedOut(log, situation))) return assessed("first-read");
  return assessed(hasNoMoreToTell(situation) ? "settled" : "following");
}

function afterVerdict(logs: readonly LogFacts[], finalSince: number, situation: Situation): Assessment {
  const reads = logs.map((log) => ({ log, read: lastReadOf(log, finalSince, situation) }));
  const going = reads.filter(({ read }) => read === "going").map(({ log }) => log);
  const warnings = reads.flatMap(({ read }) => (typeof read === "object" ? [read.warning] : []));
  if (going.length === 0) return { ...assessed("settled"), warnings };
  // After an outage, a stalled log's backoff may be longer than its last read is waited for.
  const isIdle = ({ state }: LogFacts): boolean =>
    state.kind === "caught-up" || state.kind === "stalled" || (state.kind === "absent" && state.polls === 1);
  return assessed("first-read", going.filter(isIdle));
}

/** The `backend.log` whose 404 needs another look, before a builder log that is over may decide. */
function unconfirmedAbsence({ chroot, trust }: Situation): LogFacts | undefined {
  const isOver = (logsByRoleOf(trust).builder?.content.overAt ?? null) !== null;
  if (chroot.api || !isOver || isBackendAbsent(chroot, trust)) return undefined;
  return chroot.logs.find(({ role, state }) => role === "backend" && state.kind === "absent" && !state.wasSeen);
}

function hasAnsweredOrTimedOut({ state }: LogFacts, { policy, now }: Situation): boolean {
  const { since = now, fault } = troubleOf(state) ?? {};
  return hasAnswered(state) || (!!fault && now - since >= policy.patience.firstReadMs[fault.persistence]);
}

/** Without a verdict, the watch still ends at the end of a piped or gzipped log, and at a stale one. */
function hasNoMoreToTell({ chroot, trust, observation, policy }: Situation): boolean {
  const { backend, builder } = logsByRoleOf(trust);
  const decider = backend ?? (observation.builderDecides ? builder : undefined);
  if (chroot.api || !decider) return false;
  const deciders = isMockLog(decider) ? trust.believed : [decider];
  if (deciders.every(({ state }) => state.kind === "ended")) return true;
  const isIdle = deciders.every(({ state, canReread }) => canReread && state.kind !== "reading");
  return isIdle && !policy.stays && judgeChroot(observation, chroot.ownNow).isStale;
}
