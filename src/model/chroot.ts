import { formatRoughly } from "../text/duration.ts";
import { type BackendLog, currentPhase, type SshAccess } from "./backend-log.ts";
import type { Buildroot, Progress, StageMark } from "./builder-log.ts";
import { failureOf } from "./explain.ts";
import type { Failure } from "./failure.ts";
import { logClockOf } from "./log-clock.ts";
import { identityOf, type Observation, type StageStart } from "./observation.ts";
import type { SignedPackage } from "./signed-package.ts";
import { hasFailedOnKeptBuilder, phaseOf, stateOf } from "./verdict.ts";
import { isFinal, type Phase, type Stage, type State, sourceChroot, type WorkerPhase } from "./vocabulary.ts";

/** A server gives a file's modification time in whole seconds. */
const fileTimeStepMs = 1000;
const minPipedSeconds = 2;
const timeoutWarningShare = 0.9;

export interface PhaseSpan {
  readonly name: WorkerPhase;
  readonly startedAt: number;
  readonly seconds: number;
}

/** The status of a chroot, as judged from an observation at one moment. Times are Unix milliseconds. */
export interface ChrootStatus {
  readonly name: string | null;
  readonly state: State;
  readonly phase: Phase;
  readonly stage: Stage | null;
  readonly stages: readonly StageMark[];
  /** How long each stage has taken. Only the stages whose start was seen live have an entry. */
  readonly stageSeconds: ReadonlyMap<Stage, number>;
  readonly progress: Progress | null;
  readonly attempt: number;
  readonly phases: readonly PhaseSpan[];
  readonly signed: readonly SignedPackage[];
  /** How many packages the builder has written, which are all signed in the end. */
  readonly builtCount: number;
  /** The RPM files that a build outside Copr has made. */
  readonly written: readonly SignedPackage[];
  /** The project's repository does not change until its owner regenerates it. */
  readonly hasManualRepository: boolean;
  /** How to log in to the builder, for as long as the build's owner can. */
  readonly ssh: SshAccess | null;
  /** Why Copr skipped the chroot, as a sentence. */
  readonly skipReason: string | null;
  readonly failure: Failure | null;
  /** The packages that were installed for the build. The list is kept only for a failure. */
  readonly buildroot: Buildroot | null;
  /** The log's own commands to run the build again. They are kept only for a failure. */
  readonly reproduce: readonly string[];
  readonly warnings: readonly string[];
  readonly resultsUrl: string | null;
  readonly startedAt: number | null;
  readonly endedAt: number | null;
  readonly lastOutputAt: number | null;
  readonly updatedAt: number | null;
  readonly elapsedSeconds: number | null;
  readonly predictedSeconds: number | null;
  readonly previousSeconds: number | null;
  readonly timeoutSeconds: number | null;
  readonly isNearTimeout: boolean;
  /** How long the builder has printed nothing; `null` unless its log is being watched. */
  readonly quietSeconds: number | null;
  /** What a chroot that is not running waits for, and for how long. */
  readonly waiting: { readonly reason: string; readonly seconds: number | null } | null;
  readonly isStale: boolean;
}

export function judgeChroot(observation: Observation, now: number): ChrootStatus {
  const { api, backend, builder } = observation;
  const state = stateOf(observation);
  const phase = phaseOf(observation);
  const identity = identityOf(observation);
  const isBuilding = phase === "building";
  const currentBuilderLog = !isFinal(state) && isBuilderLogOfLostAttempt(observation) ? null : builder?.log;
  const ssh = isFinal(state) ? null : sshOf(backend?.log);
  const isKept = ssh?.isKept ?? false;

  const { lastSignOfLife, ...logClock } = logClockOf(observation, now);
  const isStale = logClock.isStale && !isFinal(state);
  const startedAt = state === "pending" ? null : (backend?.log.startedAt ?? api?.startedAt ?? null);
  const endedAt = isFinal(state) ? (backend?.log.endedAt ?? api?.endedAt ?? null) : null;
  const clockTime = isFinal(state) ? (endedAt ?? lastSignOfLife) : logClock.now;
  const hasClock = startedAt !== null && (!isFinal(state) || endedAt !== null || backend !== null);

  const pipedSeconds = backend || api ? null : pipedSecondsOf(builder, isFinal(state), now);

  const timeoutSeconds = backend?.log.timeoutSeconds ?? builder?.log.timeoutSeconds ?? null;
  const buildingSince = isBuilding && backend && !isKept ? currentPhase(backend.log)?.at : undefined;
  const isNearTimeout =
    !isStale &&
    timeoutSeconds !== null &&
    secondsBetween(buildingSince ?? clockTime, clockTime) >= timeoutSeconds * timeoutWarningShare;
  const lastOutputAt = Math.max(backend?.log.lastOutputAt ?? 0, builder?.modifiedAt ?? 0) || null;

  const failure = state === "failed" || hasFailedOnKeptBuilder(observation) ? failureOf(observation) : null;
  const warnings = [...observation.warnings];
  if (backend && backend.log.attempt > 1) warnings.push(retryWarning(backend.log));
  if (isNearTimeout)
    warnings.push(`Close to the timeout: Copr stops the build after ${formatRoughly(timeoutSeconds)}.`);
  if (ssh) warnings.push(sshWarning(ssh));
  if (isStale) warnings.push(`The log is stale: it has no verdict, and nothing since ${dayOf(lastSignOfLife)}.`);

  return {
    name: identity.chroot ?? null,
    state,
    phase,
    stage: isBuilding ? (currentBuilderLog?.stage ?? null) : null,
    stages: currentBuilderLog?.stages ?? [],
    stageSeconds: stageSecondsOf(
      stageStartsOf(observation),
      isBuilding && !isStale ? now : (builder?.modifiedAt ?? now),
    ),
    progress: isBuilding ? (currentBuilderLog?.progress ?? null) : null,
    attempt: backend?.log.attempt ?? 1,
    phases: backend ? spansOf(backend.log, backend.log.endedAt ?? clockTime) : [],
    signed: backend?.log.signed ?? [],
    builtCount: currentBuilderLog?.written.length ?? 0,
    written: !backend && !api && identity.id === undefined ? (builder?.log.written ?? []) : [],
    hasManualRepository: backend?.log.hasManualRepository ?? false,
    ssh,
    skipReason: state === "skipped" ? skipReasonOf(observation.archRule) : null,
    failure,
    buildroot: (failure && builder?.log.buildroot) ?? null,
    reproduce: failure && !builder?.log.isUpload ? (builder?.log.reproduce ?? []) : [],
    warnings,
    resultsUrl: observation.resultsUrl,
    startedAt,
    endedAt,
    lastOutputAt,
    updatedAt: observation.updatedAt,
    elapsedSeconds: hasClock ? secondsBetween(startedAt, clockTime) : pipedSeconds,
    predictedSeconds: backend?.log.predictedSeconds ?? null,
    previousSeconds: observation.previousSeconds,
    timeoutSeconds,
    isNearTimeout,
    quietSeconds:
      isBuilding && builder?.modifiedAt && !isStale && !isKept ? secondsBetween(builder.modifiedAt, now) : null,
    waiting: phase === "queued" || phase === "importing" ? waitingOf(observation, now) : null,
    isStale,
  };
}

function secondsBetween(from: number, to: number): number {
  return Math.max(0, to - from) / 1000;
}

/** A saved log that is poured into the pipe is over at once, and how long that took says nothing of its build. */
function pipedSecondsOf(builder: Observation["builder"], isOver: boolean, now: number): number | null {
  if (builder?.pipedAt === undefined) return null;
  const seconds = secondsBetween(builder.pipedAt, isOver ? (builder.growth?.at ?? builder.pipedAt) : now);
  return seconds >= minPipedSeconds ? seconds : null;
}

function spansOf({ phases }: BackendLog, end: number): PhaseSpan[] {
  return phases.map(({ name, at }, index) => ({
    name,
    startedAt: at,
    seconds: secondsBetween(at, phases[index + 1]?.at ?? end),
  }));
}

/** After a retry, the lost builder's log stays in place until the new one's is written over it. */
function isBuilderLogOfLostAttempt({ backend, builder }: Observation): boolean {
  if (!backend || backend.log.attempt === 1) return false;
  const lastStart = backend.log.phases.findLast(({ name }) => name === "starting" || name === "building");
  return lastStart?.name !== "building" || (builder?.modifiedAt ?? lastStart.at) < lastStart.at - fileTimeStepMs;
}

/** Returns when each stage started, leaving out the stages of an attempt that was lost with its builder. */
function stageStartsOf({ backend, builder }: Observation): readonly StageStart[] {
  const retry = backend && backend.log.attempt > 1 && backend.log.phases.findLast(({ name }) => name === "starting");
  const starts = builder?.stageStarts ?? [];
  return retry ? starts.filter(({ at }) => at >= retry.at) : starts;
}

function stageSecondsOf(starts: readonly StageStart[], end: number): Map<Stage, number> {
  const seconds = new Map<Stage, number>();
  for (const [index, { stage, at }] of starts.entries()) {
    seconds.set(stage, (seconds.get(stage) ?? 0) + secondsBetween(at, starts[index + 1]?.at ?? end));
  }
  return seconds;
}

function waitingOf({ api }: Observation, now: number): ChrootStatus["waiting"] {
  if (!api) return { reason: "waiting for the log", seconds: null };
  const seconds = api.waitingSince === null ? null : secondsBetween(api.waitingSince, now);
  if (api.word === "importing") return { reason: "waiting for the import", seconds };
  // `pending` does not say what holds a job back: a batch before it, a limit of its owner, or a lack of builders.
  const awaitsSource = api.word === "waiting" && api.identity.chroot !== sourceChroot;
  return { reason: awaitsSource ? "waiting for the SRPM" : "waiting in Copr's queue", seconds };
}

/** Copr skips a chroot only because of the spec's `ExclusiveArch` or `ExcludeArch`. */
function skipReasonOf(archRule: string | undefined): string {
  return archRule ? `the spec has ${archRule}` : "the spec's ExclusiveArch or ExcludeArch rules this architecture out";
}

/** Access by ssh ends when the worker goes on to collect the results. */
function sshOf(log: BackendLog | undefined): SshAccess | null {
  const isOpen = log?.ssh?.command && ["preparing", "building"].includes(currentPhase(log)?.name ?? "");
  return log?.ssh && (isOpen || log.ssh.isKept) ? log.ssh : null;
}

function sshWarning({ command, expiresAt }: SshAccess): string {
  const until =
    expiresAt === null ? "" : ` until ${new Date(expiresAt).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  return `${command ?? "ssh"} reaches the builder, which Copr keeps${until}. The verdict waits for that.`;
}

function retryWarning({ attempt, retryReason }: BackendLog): string {
  return `Retry on a new builder, attempt ${attempt}${retryReason ? `: ${retryReason.replace(/\.$/, "")}` : ""}.`;
}

function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
