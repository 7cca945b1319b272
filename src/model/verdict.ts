import { currentPhase } from "./backend-log.ts";
import type { Observation } from "./observation.ts";
import { isFinal, type Phase, type State, sourceChroot } from "./vocabulary.ts";

/**
 * The API decides a chroot's state. Without it `backend.log` does, since a build can compile and then fail to sign. The
 * builder log comes last.
 */
export function stateOf({ api, backend, builder, builderDecides }: Observation): State {
  // Copr's worker reports a cancel as a failure, and the API keeps whichever report comes first. So in a canceled
  // build, only `backend.log` can show that a chroot had failed by itself.
  const isCancel = backend?.log.canceled || (api?.isBuildCanceled && !backend?.verdict);
  if (api) return api.state === "failed" && isCancel ? "canceled" : api.state;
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

/** A builder that is kept for ssh delays the verdict for an hour or more, but its log has ended. */
export function hasFailedOnKeptBuilder(observation: Observation): boolean {
  const { backend, builder } = observation;
  return stateOf(observation) === "running" && !!backend?.log.ssh?.isKept && builder?.verdict === "failed";
}

/** A whole is unfinished until every part is done. Then `failed` outranks `canceled`, and both outrank `succeeded`. */
export function combineStates(parts: readonly State[]): State {
  if (parts.every((state) => state === "pending")) return "pending";
  if (!parts.every(isFinal)) return "running";
  const uniform = parts.every((state) => state === parts[0]) ? parts[0] : undefined;
  return uniform ?? (["failed", "canceled"] as const).find((bad) => parts.includes(bad)) ?? "succeeded";
}

/** A build whose real chroots are all skipped is skipped too, even though its source build has succeeded. */
export function stateOfBuild(chroots: readonly { readonly name: string | null; readonly state: State }[]): State {
  const states = chroots.map(({ state }) => state);
  const others = chroots.filter(({ name, state }) => name !== sourceChroot || state !== "succeeded");
  return others.length > 0 && others.every(({ state }) => state === "skipped") ? "skipped" : combineStates(states);
}
