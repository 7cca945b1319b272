import type { Identity } from "../model/identity.ts";
import type { ApiStatus } from "../model/observation.ts";
import { type State, sourceChroot } from "../model/vocabulary.ts";
import { webUrl } from "../net/http.ts";
import type { ApiBuild, ApiChroot } from "./schemas.ts";
import { type SourceKnowledge, sourceWord } from "./source-stage.ts";
import { stateOfApi } from "./states.ts";

export function identityOfBuild(build: ApiBuild): Identity {
  return {
    id: build.id,
    owner: build.ownername,
    project: build.projectname,
    directory: build.project_dirname ?? build.projectname,
    package: build.source_package.name ?? undefined,
    version: build.source_package.version ?? undefined,
  };
}

/** One status per chroot name, the source stage first. The list must have been fetched after the build. */
export function statusesOf(build: ApiBuild, listed: readonly ApiChroot[], source: SourceKnowledge): ApiStatus[] {
  // The list is also empty for a build deleted a moment ago, so a chroot that the build names is never taken for done.
  const unlisted = build.chroots.filter((name) => !listed.some((chroot) => chroot.name === name));
  const chroots = [...listed, ...unlisted.map((name) => ({ ...notStarted, name, state: "waiting" }))];
  const state = sourceWord(build, chroots, source);
  const sourceStage = { ...notStarted, name: sourceChroot, state, result_url: source.url };
  const others = chroots
    // Copr fails these itself, but the watch must not depend on it: nothing else would ever end them.
    .map((chroot) => (state === "failed" && chroot.state === "waiting" ? { ...chroot, state } : chroot))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return [sourceStage, ...others].map((chroot) => statusOf(chroot, build));
}

const notStarted = { started_on: null, ended_on: null, result_url: null };

function statusOf(chroot: ApiChroot, build: ApiBuild): ApiStatus {
  const state = stateOfApi(chroot.state);
  // A skipped chroot, or one whose source failed, carries the times of the source stage.
  const results = state === "skipped" || state === "pending" ? null : chroot.result_url;
  return {
    identity: { ...identityOfBuild(build), chroot: chroot.name },
    state: build.state === "canceled" && isEndedByCancel(chroot, state) ? "canceled" : state,
    word: chroot.state,
    startedAt: results ? chroot.started_on : null,
    endedAt: results ? chroot.ended_on : null,
    resultsUrl: results ? (webUrl(results.replace(/\/?$/, "/"))?.href ?? null) : null,
    waitingSince: build.submitted_on,
  };
}

/**
 * What waits in a canceled build will never start. A source worker that is stopped reports a failure, which Copr
 * passes on to every chroot, and so does a chroot's worker that is refused its start. None of these has both a
 * directory and a start time, as a chroot that failed by itself does.
 */
function isEndedByCancel({ state: word, result_url, started_on }: ApiChroot, state: State): boolean {
  return state === "pending" || word === "importing" || (state === "failed" && !(result_url && started_on));
}
