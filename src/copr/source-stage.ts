import { isFinal } from "../model/vocabulary.ts";
import type { ApiBuild, ApiChroot, ApiSource } from "./schemas.ts";
import { stateOfApi } from "./states.ts";

/**
 * What `build/source-chroot` has said of one build. For a source stage without a directory that route raises an
 * exception, which Copr logs with a traceback. So the stage's state is inferred from other replies where possible.
 */
export interface SourceKnowledge {
  readonly word: string | null;
  readonly url: string | null;
  /** The route has raised its exception, and is never asked again. */
  readonly hasRaised: boolean;
}

export const unaskedSource: SourceKnowledge = { word: null, url: null, hasRaised: false };

export function learnSource(known: SourceKnowledge, answer: ApiSource | null): SourceKnowledge {
  if (!answer) return { word: null, url: known.url, hasRaised: true };
  return { word: answer.state, url: answer.result_url, hasRaised: false };
}

export function isSourceWorthAsking(build: ApiBuild, chroots: readonly ApiChroot[], known: SourceKnowledge): boolean {
  if (known.hasRaised || build.state === "forked" || reusesSources(build, chroots)) return false;
  if (known.word !== null) return hasStopped(build) && !isFinal(stateOfApi(known.word));
  // The source stage may have been canceled in the queue, and the log of a cancel explains nothing.
  if (build.state === "canceled" && build.source_package.version === null) return false;
  const isQueued = ["waiting", "pending", "starting"].includes(build.state) && !chroots.some(wasImported);
  return !isQueued;
}

/** Whether the chroots alone show that the source stage has succeeded, so that its route could add only its logs. */
export function showsGoodSource(chroots: readonly ApiChroot[]): boolean {
  return chroots.some(wasImported) && chroots.every((chroot) => chroot.state !== "failed" || wasImported(chroot));
}

/** Copr's word for the source stage's state. Until that stage is over, an uncanceled build has the same state. */
export function sourceWord(build: ApiBuild, chroots: readonly ApiChroot[], known: SourceKnowledge): string {
  // With no chroot in sight, a good source build must not pass for a good build.
  if (chroots.length === 0 && known.word === "succeeded") return build.state;
  if (hasStopped(build) && known.word !== null) return known.word;
  if (build.state === "forked" || build.state === "importing") return build.state;
  const isPastSource =
    ["skipped", "unknown"].includes(build.state) || reusesSources(build, chroots) || chroots.some(wasImported);
  return isPastSource && chroots.length > 0 ? "succeeded" : build.state;
}

/** Whether a build has failed or was canceled. Neither word says at which stage it stopped. */
function hasStopped({ state }: ApiBuild): boolean {
  return state === "failed" || state === "canceled";
}

/** Whether a chroot got past the import. A skip comes before it, and a failure or cancel may be the source stage's. */
function wasImported({ state, result_url }: ApiChroot): boolean {
  return result_url !== null || !["waiting", "skipped", "failed", "canceled", "unknown"].includes(state);
}

/**
 * Every resubmission names the source package of the first build, but only a resubmitted upload has no source stage of
 * its own. Its chroots are queued at once, so none of them waits, or fails without a worker.
 */
function reusesSources({ id, source_package: { url, version } }: ApiBuild, chroots: readonly ApiChroot[]): boolean {
  const ownerId = /\/srpm-builds\/(\d+)\//.exec(url ?? "")?.[1];
  const awaitsSource = ({ state, result_url }: ApiChroot): boolean =>
    state === "waiting" || (state === "failed" && result_url === null);
  return ownerId !== undefined && Number(ownerId) !== id && version !== null && !chroots.some(awaitsSource);
}
