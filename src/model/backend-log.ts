import type { Cause } from "./cause.ts";
import { type Identity, mergeIdentities } from "./identity.ts";
import type { SignedPackage } from "./signed-package.ts";
import { type WorkerPhase, workerPhases } from "./vocabulary.ts";

export type BackendEvent =
  | { kind: "run-started" }
  | { kind: "phase-reached"; phase: WorkerPhase }
  | { kind: "identified"; identity: Identity }
  | { kind: "predicted"; seconds: number }
  | { kind: "timeout-told"; seconds: number }
  | { kind: "signed"; packages: readonly SignedPackage[] }
  | { kind: "host-abandoned"; reason: string }
  | { kind: "retried"; attempt: number }
  | { kind: "ssh-told"; ssh: Partial<SshAccess> }
  | { kind: "manual-repository" }
  | { kind: "canceled" }
  | { kind: "erred"; error: BackendError }
  | { kind: "worker-ended"; succeeded: boolean }
  | { kind: "output" | "heartbeat" };

/** An ERROR record of `backend.log`. It is a cause only if the worker then fails: a good build can hold many. */
export interface BackendError {
  readonly cause: Cause;
  /** The record is `Build failed: …`, which states the reason. Later records only repeat that with less detail. */
  readonly conclusive: boolean;
  /** The record says only that the builder failed, so the reason is in the builder log. */
  readonly pointsToBuilder: boolean;
}

/** The submitter asked for access to the builder, which Copr then keeps after the compile, passed or failed. */
export interface SshAccess {
  /** The login command, which is safe to paste into a shell: `ssh root@` and a host name or address. */
  readonly command: string | null;
  readonly expiresAt: number | null;
  /** The compile is over, and the worker only waits for the builder to expire. */
  readonly isKept: boolean;
}

export interface PhaseStart {
  readonly name: WorkerPhase;
  readonly at: number;
}

/** What a `backend.log` has told so far. Times are Unix milliseconds. */
export interface BackendLog {
  readonly identity: Identity;
  readonly startedAt: number | null;
  readonly endedAt: number | null;
  readonly lastRecordAt: number | null;
  /** The time of the last record that was not a heartbeat. */
  readonly lastOutputAt: number | null;
  readonly attempt: number;
  readonly retryReason: string | null;
  /** The phases in the order that they started. A retry on another builder goes through the early ones again. */
  readonly phases: readonly PhaseStart[];
  readonly predictedSeconds: number | null;
  readonly timeoutSeconds: number | null;
  readonly signed: readonly SignedPackage[];
  readonly ssh: SshAccess | null;
  /** The project publishes a build only when its owner regenerates the repository. */
  readonly hasManualRepository: boolean;
  readonly canceled: boolean;
  readonly lastError: BackendError | null;
  readonly verdict: "succeeded" | "failed" | "canceled" | null;
}

export const emptyBackendLog: BackendLog = {
  identity: {},
  startedAt: null,
  endedAt: null,
  lastRecordAt: null,
  lastOutputAt: null,
  attempt: 1,
  retryReason: null,
  phases: [],
  predictedSeconds: null,
  timeoutSeconds: null,
  signed: [],
  ssh: null,
  hasManualRepository: false,
  canceled: false,
  lastError: null,
  verdict: null,
};

const maxPhases = 200;
/** TeX Live, the largest package, builds about half this many RPMs. */
const maxSignedPackages = 20_000;

const ignoredAfterVerdict: ReadonlySet<BackendEvent["kind"]> = new Set([
  "phase-reached",
  "signed",
  "retried",
  "ssh-told",
  "canceled",
  "erred",
  "worker-ended",
]);

export function reduceBackendLog(log: BackendLog, event: BackendEvent, at: number): BackendLog {
  // The worker goes on logging after its verdict, errors included. None of that changes how the build went.
  if (log.verdict && ignoredAfterVerdict.has(event.kind)) return log;

  switch (event.kind) {
    case "run-started":
      return { ...emptyBackendLog, startedAt: at, phases: [{ name: "starting", at }] };
    case "phase-reached":
      return isLaterPhase(event.phase, log) ? openPhase(log, event.phase, at) : log;
    case "identified":
      return { ...log, identity: mergeIdentities(log.identity, event.identity) };
    case "predicted":
      return { ...log, predictedSeconds: event.seconds };
    case "timeout-told":
      return { ...log, timeoutSeconds: event.seconds };
    case "signed":
      return addSigned(log, event.packages);
    case "host-abandoned":
      return { ...log, retryReason: event.reason };
    case "retried":
      return openPhase({ ...log, attempt: event.attempt, ssh: null, lastError: null }, "starting", at);
    case "ssh-told":
      return { ...log, ssh: { command: null, expiresAt: null, isKept: false, ...log.ssh, ...event.ssh } };
    case "manual-repository":
      return { ...log, hasManualRepository: true };
    case "canceled":
      return { ...log, canceled: true };
    case "erred":
      return log.lastError?.conclusive ? log : { ...log, lastError: event.error };
    case "worker-ended":
      return {
        ...releaseKeptBuilder(log),
        endedAt: at,
        verdict: event.succeeded ? "succeeded" : log.canceled ? "canceled" : "failed",
      };
    case "output":
      return { ...log, lastRecordAt: at, lastOutputAt: at };
    case "heartbeat":
      return { ...log, lastRecordAt: at };
  }
}

export function currentPhase(log: BackendLog): PhaseStart | undefined {
  return log.phases.at(-1);
}

function isLaterPhase(phase: WorkerPhase, log: BackendLog): boolean {
  const current = currentPhase(log);
  return !current || workerPhases.indexOf(phase) > workerPhases.indexOf(current.name);
}

function openPhase(log: BackendLog, name: WorkerPhase, at: number): BackendLog {
  return { ...releaseKeptBuilder(log), phases: [...log.phases.slice(1 - maxPhases), { name, at }] };
}

/** A worker that moves on no longer keeps its builder for ssh, whether or not it logged that. */
function releaseKeptBuilder(log: BackendLog): BackendLog {
  return log.ssh?.isKept ? { ...log, ssh: { ...log.ssh, isKept: false } } : log;
}

function addSigned(log: BackendLog, added: readonly SignedPackage[]): BackendLog {
  const fresh = added.filter(({ file }, index) => file !== (added[index - 1] ?? log.signed.at(-1))?.file);
  return fresh.length === 0 ? log : { ...log, signed: [...log.signed, ...fresh].slice(0, maxSignedPackages) };
}
