import type { Identity } from "../model/identity.ts";
import type { ApiStatus } from "../model/observation.ts";
import { sourceChroot } from "../model/vocabulary.ts";
import { webUrl } from "../net/http.ts";
import type { ApiBuild, ApiChroot } from "./schemas.ts";
import { type SourceKnowledge, sourceWord } from "./source-stage.ts";
import { stateOfApi, wordAfterCancel } from "./states.ts";
import type { Cell } from "./table.ts";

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

/** One status per chroot name, the source stage first. `listed` must have been fetched after `build`. */
export function statusesOf(build: ApiBuild, listed: readonly ApiChroot[], source: SourceKnowledge): ApiStatus[] {
  // The list is also empty for a build deleted a moment ago, so a chroot that the build names is never taken for done.
  const unlisted = build.chroots.filter((name) => !listed.some((chroot) => chroot.name === name));
  const chroots = [...listed, ...unlisted.map((name) => ({ ...notStarted, name, state: "waiting" }))];
  const state = sourceWord(build, chroots, source);
  const sourceStage = { ...notStarted, name: sourceChroot, state, result_url: source.url };
  const others = chroots
    // Copr itself fails the chroots of a failed source stage, but if it did not, nothing would ever end them.
    .map((chroot) => (state === "failed" && chroot.state === "waiting" ? { ...chroot, state } : chroot))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return [sourceStage, ...others].map((chroot) => statusOf(chroot, build));
}

const notStarted = { started_on: null, ended_on: null, result_url: null };

/** Without `build`, the status lacks what only the build can tell: its identity, its age and a cancel. */
export function statusOf(chroot: ApiChroot, build?: ApiBuild): ApiStatus {
  const isBuildCanceled = build?.state === "canceled";
  // A skipped chroot, or one whose source failed, carries the times of the source stage.
  const results = ["skipped", "pending"].includes(stateOfApi(chroot.state)) ? null : chroot.result_url;
  const hasStarted = results !== null;
  return {
    identity: { ...(build && identityOfBuild(build)), chroot: chroot.name },
    state: stateOfApi(isBuildCanceled ? wordAfterCancel(chroot.state, hasStarted) : chroot.state),
    word: chroot.state,
    startedAt: results ? chroot.started_on : null,
    endedAt: results ? chroot.ended_on : null,
    resultsUrl: results ? (webUrl(results.replace(/\/?$/, "/"))?.href ?? null) : null,
    waitingSince: build?.submitted_on ?? null,
    submittedAt: build?.submitted_on ?? null,
    isBuildCanceled,
    hasSourceFile: build ? build.source_package.url !== null : null,
  };
}

/** The status of a cell in a project's table, which has no times. */
export function statusOfCell({ chroot, word, resultsUrl }: Cell, build?: ApiBuild): ApiStatus {
  return {
    ...statusOf({ ...notStarted, name: chroot, state: word, result_url: resultsUrl }, build),
    waitingSince: null,
  };
}
