import type { TailOnly } from "../../follow/chunk.ts";
import { needsBuilderLog } from "../../model/explain.ts";
import type { Observation } from "../../model/observation.ts";
import { hasFailedOnKeptBuilder, phaseOf, stateOf } from "../../model/verdict.ts";
import { isFinal } from "../../model/vocabulary.ts";
import { isRecognized, type LogFacts } from "../log/facts.ts";
import { hasAnswered } from "../log/state.ts";
import type { Policy } from "../policy.ts";
import type { ChrootFacts } from "./facts.ts";
import { isMockLog, type Trust } from "./trust.ts";

/** The inputs that every step of `planReading` shares. */
export interface Situation {
  readonly chroot: ChrootFacts;
  readonly trust: Trust;
  readonly observation: Observation;
  readonly policy: Policy;
  readonly now: number;
}

const tailAmongSeveralChroots: TailOnly = { overBytes: 8_000_000, otherwise: "read" };

/** Whether a log is worth following at this moment. */
export function isWanted(log: LogFacts, situation: Situation): boolean {
  const { chroot, trust, policy } = situation;
  const { api, isOneOfMany } = chroot;
  // A fork's logs, where there are any, tell of the build that it was copied from.
  if (api?.state === "forked") return false;
  if (api && policy.prefersApi && (isOneOfMany || isFinal(api.state))) return false;
  if (log.role === "lone" || log.role === "backend") return true;
  if (!isMockLog(log)) return isBuilderWanted(log, situation);
  return trust.used.includes(log) || (trust.unidentified.includes(log) && trust.used.some(isRecognized));
}

function isBuilderWanted(log: LogFacts, { chroot, trust, observation, policy }: Situation): boolean {
  if (!trust.used.includes(log)) return !trust.used.some(isRecognized);
  const backend = chroot.logs.find(({ role }) => role === "backend");
  if (!backend || policy.streamsLogs || log.content.backend || trust.unidentified.includes(log)) return true;
  if (log.isNamed && (!observation.backend || !backend.state.wasCaughtUp)) return true;
  if (!hasAnswered(backend.state) && backend.state.kind !== "stalled") return log.following !== "no";
  if (!observation.backend && !chroot.api) return true;

  const state = stateOf(observation);
  if (!isFinal(state)) return ["building", "collecting"].includes(phaseOf(observation));
  return policy.explains && needsBuilderLog(observation);
}

/** The terms on which a log may be joined at its tail, or `undefined` where the whole log is needed. */
export function tailOnlyFor(log: LogFacts, { chroot, observation, policy }: Situation): TailOnly | undefined {
  const isUnknownTail = log.content.isTailOnly && log.state.wasCaughtUp && !isRecognized(log);
  if (log.role === "backend" || isUnknownTail) return undefined;
  if (policy.builderTail) return policy.builderTail;
  const needsCause = isFinal(stateOf(observation)) || hasFailedOnKeptBuilder(observation);
  const tailIsEnough = log.isRemote && log.role !== "lone" && chroot.isOneOfMany && !needsCause && !policy.streamsLogs;
  return tailIsEnough ? tailAmongSeveralChroots : undefined;
}

/** Whether `--log` prints this log. Of mock's two logs it prints the one that the user named, or else `build.log`. */
export function isStreamed(log: LogFacts, { trust, policy }: Situation): boolean {
  if (!policy.streamsLogs || !trust.used.includes(log)) return false;
  return !isMockLog(log) || log === (trust.used.find(({ isNamed }) => isNamed) ?? trust.used[0]);
}
