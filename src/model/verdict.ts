import { type BackendError, currentPhase } from "./backend-log.ts";
import { type Cause, withSoleFinding } from "./cause.ts";
import type { Observation } from "./observation.ts";
import { isFinal, type LogRole, type Phase, type State, sourceChroot } from "./vocabulary.ts";

export interface Failure extends Cause {
  /** The path or URL of the log that `line` counts in. */
  readonly log: string | null;
  readonly logRole: LogRole | null;
}

/** The API decides; without it `backend.log`, since a build can compile and then fail to sign; the builder log last. */
export function stateOf({ api, backend, builder, builderDecides }: Observation): State {
  // Copr's worker reports a cancel as a failure, and the API keeps whichever report comes first.
  if (api) return api.state === "failed" && backend?.log.canceled ? "canceled" : api.state;
  if (backend) return backend.verdict ?? "running";
  if (builder) return (builderDecides ? builder.verdict : null) ?? "running";
  return "pending";
}

export function phaseOf(observation: Observation): Phase {
  const { api, backend, builder } = observation;
  const state = stateOf(observation);
  if (isFinal(state)) return "done";
  if (state === "pending") return "queued";
  if (api?.word === "importing") return "importing";
  const logged = backend && currentPhase(backend.log)?.name;
  return logged ?? (builder || api?.word === "running" ? "building" : "starting");
}

/** An error in `backend.log` is the reason only once the worker has failed. */
function reasonOf(backend: Observation["backend"]): BackendError | null {
  return backend?.verdict === "failed" ? backend.log.lastError : null;
}

/** A builder that is kept for ssh delays the verdict for an hour or more, but its log has ended. */
export function hasFailedOnKeptBuilder(observation: Observation): boolean {
  const { backend, builder } = observation;
  return stateOf(observation) === "running" && !!backend?.log.ssh?.isKept && builder?.verdict === "failed";
}

/** Whether the builder log can add to what `backend.log` says about a failure. */
export function builderMayExplain({ backend }: Observation): boolean {
  const error = reasonOf(backend);
  return error ? error.pointsToBuilder || error.cause.kind === "timeout" : backend?.verdict !== "succeeded";
}

/** Call only for a chroot that failed, or is bound to. */
export function failureOf(observation: Observation): Failure {
  const { backend, builder } = observation;
  const error = reasonOf(backend);
  const ownCause = error && !error.pointsToBuilder;
  // A builder log without its verdict may simply not have been read to its end yet.
  const builderFailed = builder?.verdict === "failed" || (builder?.verdict === null && observation.isSettled);
  if (builder && builderFailed && !ownCause && builderMayExplain(observation)) {
    const cause = observation.explainBuilder();
    if (cause) return { ...cause, log: builder.location, logRole: builder.role };
  }
  if (backend && error && (ownCause || observation.isSettled)) {
    const stage = error.cause.kind === "timeout" ? (builder?.log.stage ?? null) : null;
    return { ...error.cause, stage, log: backend.location, logRole: "backend" };
  }
  return withSoleFinding({
    ...unexplained(observation),
    stage: null,
    line: null,
    excerpt: [],
    excerptLine: null,
    log: null,
    logRole: null,
  });
}

function unexplained({
  api,
  backend,
  builder,
  isSettled,
}: Observation): Pick<Cause, "kind" | "summary" | "blame" | "nextStep"> {
  const isSource = api?.identity.chroot === sourceChroot;
  if (api && !api.resultsUrl && !isSource) {
    const nextStep = `See why under ${sourceChroot}.`;
    return { kind: "source", summary: "not built, because its sources never arrived", blame: "unknown", nextStep };
  }
  if (!isSettled) {
    return { kind: "unknown", summary: "reading the logs for the cause", blame: "unknown", nextStep: "Wait a moment." };
  }
  if ((backend ? backend.verdict : builder?.verdict) === "succeeded") {
    const summary = isSource ? "the source package was built, but not imported" : "built, but Copr reports a failure";
    return { kind: "infrastructure", summary, blame: "copr", nextStep: "Submit the build again." };
  }
  const nextStep = "Look at the build's page, or submit it again for fresh logs.";
  return { kind: "unknown", summary: "no log tells why", blame: "unknown", nextStep };
}

/** Unfinished until every part is done; then `failed` outranks `canceled`, and both outrank `succeeded`. */
export function combineStates(parts: readonly State[]): State {
  if (parts.every((state) => state === "pending")) return "pending";
  if (!parts.every(isFinal)) return "running";
  const uniform = parts.every((state) => state === parts[0]) ? parts[0] : undefined;
  return uniform ?? (["failed", "canceled"] as const).find((bad) => parts.includes(bad)) ?? "succeeded";
}

/** A source build that went well is only the way to the chroots: with all of them skipped, so is the build. */
export function stateOfBuild(chroots: readonly { readonly name: string | null; readonly state: State }[]): State {
  const states = chroots.map(({ state }) => state);
  const others = chroots.filter(({ name, state }) => name !== sourceChroot || state !== "succeeded");
  return others.length > 0 && others.every(({ state }) => state === "skipped") ? "skipped" : combineStates(states);
}
