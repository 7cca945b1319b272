import { mockRoles } from "../../copr/log-files.ts";
import type { Buildroot } from "../../model/builder-log.ts";
import { describeTask, mergeIdentities } from "../../model/identity.ts";
import { staleAfterMs } from "../../model/log-clock.ts";
import { isReopened, rootLogTells } from "../../model/mock-results.ts";
import type { Observation } from "../../model/observation.ts";
import type { LogFacts } from "../log/facts.ts";
import { hasAnswered } from "../log/state.ts";
import type { Policy } from "../policy.ts";
import type { ChrootFacts } from "./facts.ts";
import { isMockLog, isNotThere, type Trust } from "./trust.ts";

/** The believed logs, sorted by what their content turned out to be, since a file's name can mislead. */
export interface LogsByRole {
  readonly backend: LogFacts | undefined;
  readonly builder: LogFacts | undefined;
}

export function logsByRoleOf({ believed }: Trust): LogsByRole {
  // A log that was read only far enough to learn whose it is says nothing of how the build went.
  const informative = believed
    .filter(({ following, state }) => following !== "no" || state.wasCaughtUp)
    .toSorted((a, b) => Number(b.isNamed) - Number(a.isNamed));
  const builders = informative.filter(({ content }) => content.builder);
  const root = builders.find(({ role }) => role === "mock-root");
  const other = builders.find((log) => log !== root);
  const rootTells = root?.content.builder && rootLogTells(other?.content.builder?.log, root.content.builder.log);
  return { backend: informative.find(({ content }) => content.backend), builder: (rootTells && root) || other };
}

export function observe(chroot: ChrootFacts, trust: Trust, policy: Policy, now: number): Observation {
  const { api, logs } = chroot;
  const { backend, builder } = logsByRoleOf(trust);
  const withholdsVerdict =
    trust.unidentified.some(({ isNamed }) => !isNamed) ||
    trust.believed.some((log) => mayGoOn(log, policy)) ||
    mayMockGoOn(trust, policy);
  const withhold = <Read extends { verdict: unknown }>(reading: Read | null | undefined): Read | null =>
    reading && withholdsVerdict ? { ...reading, verdict: null } : (reading ?? null);
  return {
    api,
    presumed: mergeIdentities(chroot.presumed, ...trust.believed.map(({ content }) => content.identity)),
    backend: withhold(backend?.content.backend),
    builder: withhold(builder && currentReadingOf(builder)),
    builderDecides:
      isBackendAbsent(chroot, trust) && trust.used.filter(isMockLog).every(({ state }) => hasAnswered(state)),
    explainBuilder: () => {
      const lacksBuildroot = builder?.role === "mock-build" && builder.content.builder?.verdict === "failed";
      return builder?.content.explain((lacksBuildroot && buildrootOf(trust)) || undefined) ?? null;
    },
    mayYetGrow: trust.believed.some((log) => mayYetGrow(log, policy, now)),
    isSettled: false,
    previousSeconds: null,
    resultsUrl: api?.resultsUrl ?? null,
    updatedAt: oldestCheck(logs),
    warnings: warningsOf(trust),
  };
}

/**
 * A builder log's reading, limited to what is true now. While a long log is first read, its stage and its counter race
 * through the past, so both come from a glimpse of its end, or are left out.
 */
function currentReadingOf({ content: { builder }, state, canReread, glimpse }: LogFacts): Observation["builder"] {
  if (!builder) return null;
  const pipedAt = canReread || !builder.log.isLocal ? undefined : builder.pipedAt;
  if (state.wasCaughtUp || !canReread) return { ...builder, pipedAt };
  const { stage = null, progress = null } = glimpse ?? {};
  return { ...builder, pipedAt, log: { ...builder.log, stage, progress, stages: [] } };
}

/** Mock lists the buildroot's packages in `root.log`, and has the failure in `build.log`. */
export function buildrootOf({ believed }: Trust): Buildroot | null {
  return believed.map(({ content }) => content.builder?.log.buildroot).find(Boolean) ?? null;
}

/**
 * Whether `backend.log` is definitely not there. An unreachable log is not absent, and a 404 may be temporary, so it
 * counts only if it is repeated after the builder log's verdict.
 */
export function isBackendAbsent({ logs }: ChrootFacts, trust: Trust): boolean {
  const log = logs.find(({ role }) => role === "backend");
  if (!log || trust.foreign.includes(log) || (log.content.builder && !log.content.backend)) return true;
  const namesMock = logs.some((other) => other.isNamed && isMockLog(other));
  if (!isNotThere(log, namesMock)) return false;
  if (log.state.kind !== "absent" || !log.isRemote) return true;
  return log.state.polls > 1 && log.state.answeredAt > (logsByRoleOf(trust).builder?.content.overAt ?? 0);
}

/** More may follow a verdict on a pipe that is still open. A good local build is not over until its pipe closes. */
function mayGoOn({ canReread, state, content, quietMs }: LogFacts, { patience }: Policy): boolean {
  if (canReread || state.kind === "ended") return false;
  const isLocalSuccess = content.builder?.log.isLocal && content.builder.verdict === "succeeded";
  return isLocalSuccess || state.kind === "reading" || quietMs < patience.quietPipeMs;
}

/** Old records in a file that is not old may be the start of a recording that is being fed in. */
function mayYetGrow({ state, quietMs }: LogFacts, { patience, readsOnce }: Policy, now: number): boolean {
  return !readsOnce && state.kind !== "ended" && quietMs < staleAfterMs && now - state.openedAt < patience.growthMs;
}

/** Mock may be about to install what it has built, or may have been started for another build. */
function mayMockGoOn({ believed }: Trust, { patience, readsOnce }: Policy): boolean {
  const [build, root] = mockRoles.map((name) => believed.find(({ role }) => role === name));
  const [buildLog, rootLog] = [build?.content.builder?.log, root?.content.builder?.log];
  if (!build || !root || !buildLog || !rootLog || rootLog.verdict || root.state.kind === "ended") return false;
  if (rootLog.mockUse === "install-results") return root.quietMs < patience.quietFileMs;
  const isUnsure = isReopened(buildLog) && rootLog.mockUse === "unknown";
  return isUnsure && !readsOnce && Math.min(build.quietMs, root.quietMs) < patience.mockStartMs;
}

/** When the least recently checked log was checked, since a chroot's data is as old as its oldest part. */
function oldestCheck(logs: readonly LogFacts[]): number | null {
  const checked = logs.filter(({ state }) => state.checkedAt !== null);
  const live = checked.filter(({ state, following }) => state.kind !== "ended" && following !== "no");
  const times = (live.length > 0 ? live : checked).map(({ state }) => state.checkedAt ?? 0);
  return times.length > 0 ? Math.min(...times) : null;
}

function warningsOf({ used, foreign }: Trust): string[] {
  const damaged = used.flatMap(({ name, state }) =>
    state.kind === "ended" && state.warning ? [`${name}: ${state.warning}.`] : [],
  );
  const otherBuilds = [
    ...foreign.map(({ name, content }) => ({ name, task: content.identity })),
    ...used.flatMap(({ name, content }) => (content.replacedBy ? [{ name, task: content.replacedBy }] : [])),
  ];
  return [
    ...damaged,
    ...otherBuilds.map(({ name, task }) => `${name} is ignored: it belongs to another build (${describeTask(task)}).`),
  ];
}
