import type { BackendError } from "./backend-log.ts";
import { type Cause, withSoleFinding } from "./cause.ts";
import type { Failure } from "./failure.ts";
import { type ApiStatus, identityOf, type Observation } from "./observation.ts";
import { stateOf } from "./verdict.ts";
import { sourceChroot } from "./vocabulary.ts";

/** Copr keeps logs this long by default, and Fedora's instance uses the default. */
const logRetentionDays = 14;
const dayMs = 24 * 3600_000;

/** `backend.log` is read first, since it can overrule the builder log: with a cancel, a lost builder or a timeout. */
export function needsBuilderLog(observation: Observation): boolean {
  const hasBuilt = observation.backend?.log.phases.some(({ name }) => name === "building") ?? true;
  return stateOf(observation) === "failed" && hasBuilt && builderMayExplain(observation);
}

/** Works out why a chroot failed. Call it only for a chroot that has failed, or is bound to. */
export function failureOf(observation: Observation): Failure {
  const { api, builder, sourceFailure: source } = observation;
  if (source && hasFailedWithSource(api)) return { ...source, status: "never-built", source };
  const failure = ownFailureOf(observation);
  const mayBeUpload = builder?.log.isUpload ?? api?.hasSourceFile ?? true;
  return identityOf(observation).chroot === sourceChroot && mayBeUpload
    ? { ...failure, mayLackSources: true }
    : failure;
}

function ownFailureOf(observation: Observation): Failure {
  const { backend, builder, isSettled } = observation;
  const error = fatalErrorOf(backend);
  const isBackendCause = error && !error.pointsToBuilder;
  // A builder log without its verdict may simply not have been read to its end yet.
  const builderFailed = builder?.verdict === "failed" || (builder?.verdict === null && isSettled);
  if (builder && builderFailed && !isBackendCause && builderMayExplain(observation)) {
    const cause = observation.explainBuilder();
    if (cause) return { ...cause, status: "explained", log: builder.location, logRole: builder.role };
  }
  if (backend && error && (isBackendCause || isSettled)) {
    const stage = error.cause.kind === "timeout" ? (builder?.log.stage ?? null) : null;
    return { ...error.cause, stage, status: "explained", log: backend.location, logRole: "backend" };
  }
  // The tail of a log is no ground for a cause, but it does say which stage has failed.
  const stage = builder?.verdict === "failed" ? (builder.log.cause?.stage ?? null) : null;
  const withoutLocation = { stage, line: null, excerpt: [], excerptLine: null, log: null, logRole: null };
  return withSoleFinding({ ...explainWithoutLine(observation), ...withoutLocation });
}

/** A chroot that Copr fails before any worker has had it has failed with its source stage. */
export function hasFailedWithSource(api: ApiStatus | null): boolean {
  return api?.word === "failed" && !api.resultsUrl && api.identity.chroot !== sourceChroot;
}

/** Returns the words that complete "the log is gone: …". */
export function whyLogIsGone(api: ApiStatus | null, now: number): string {
  const days = Math.floor((now - (api?.submittedAt ?? now)) / dayMs);
  return days >= logRetentionDays
    ? `the build is ${days} days old, and Copr prunes logs after ${logRetentionDays} days`
    : `it was never written, or has been pruned, which Copr usually does after ${logRetentionDays} days`;
}

/** An error in `backend.log` is the reason only once the worker has failed. */
function fatalErrorOf(backend: Observation["backend"]): BackendError | null {
  return backend?.verdict === "failed" ? backend.log.lastError : null;
}

function builderMayExplain({ backend }: Observation): boolean {
  const error = fatalErrorOf(backend);
  return error ? error.pointsToBuilder || error.cause.kind === "timeout" : backend?.verdict !== "succeeded";
}

type Explanation = Pick<Cause, "kind" | "summary" | "blame" | "nextStep"> & {
  readonly status: "explained" | "unread" | "log-gone";
};

function explainWithoutLine({ api, backend, builder, isSettled }: Observation): Explanation {
  const unknown = { kind: "unknown", blame: "unknown" } as const;
  if (!isSettled) {
    return { ...unknown, status: "unread", summary: "its logs have not been read yet", nextStep: "Wait a moment." };
  }
  if ((backend ? backend.verdict : builder?.verdict) === "succeeded") {
    const isSource = api?.identity.chroot === sourceChroot;
    const summary = isSource ? "the source package was built, but not imported" : "built, but Copr reports a failure";
    return { status: "explained", kind: "infrastructure", summary, blame: "copr", nextStep: "Submit the build again." };
  }
  const nextStep = "Look at the build's page, or submit it again for fresh logs.";
  return { ...unknown, status: "log-gone", summary: "no log tells why", nextStep };
}
