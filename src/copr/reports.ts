import type { Identity } from "../model/identity.ts";
import type { Report } from "../model/observation.ts";
import { isFinal, type State, sourceChroot } from "../model/vocabulary.ts";
import { webUrl } from "../net/http.ts";
import type { ApiBuild, ApiChroot, ApiSource } from "./schemas.ts";

const stateOfWord: ReadonlyMap<string, State> = new Map([
  ["waiting", "pending"],
  ["pending", "pending"],
  ["succeeded", "succeeded"],
  ["failed", "failed"],
  ["unknown", "failed"],
  ["canceled", "canceled"],
  ["skipped", "skipped"],
  ["forked", "forked"],
]);

/** `starting`, `running` and `importing` are running, and so is any word that Copr may add: it must not end a watch. */
export function stateOfApi(word: string): State {
  return stateOfWord.get(word) ?? "running";
}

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

/** One report per chroot name, the source stage first. The replies must have been fetched in this order. */
export function reportsOf(
  build: ApiBuild,
  source: ApiSource | null,
  listed: readonly ApiChroot[],
  lastSource?: Report,
): Map<string, Report> {
  // The list is also empty for a build deleted a moment ago, so a chroot that the build names is never taken for done.
  const unlisted = build.chroots.filter((name) => !listed.some((chroot) => chroot.name === name));
  const chroots = [...listed, ...unlisted.map((name) => ({ ...notStarted, name, state: "waiting" }))];
  const sourceStage = {
    ...notStarted,
    name: sourceChroot,
    state: sourceWord(build, source, chroots),
    result_url: source?.result_url ?? lastSource?.resultsUrl ?? null,
  };
  if (sourceStage.state === "failed") {
    // Copr fails these itself, but the watch must not depend on it: nothing else would ever end them.
    for (const [index, chroot] of chroots.entries())
      if (chroot.state === "waiting") chroots[index] = { ...chroot, state: "failed" };
  }
  chroots.sort((a, b) => (a.name < b.name ? -1 : 1));
  return new Map([sourceStage, ...chroots].map((chroot) => [chroot.name, reportOf(chroot, build)]));
}

const notStarted = { started_on: null, ended_on: null, result_url: null };

function sourceWord(build: ApiBuild, source: ApiSource | null, chroots: readonly ApiChroot[]): string {
  const word = source?.state ?? inferSourceWord(build, chroots);
  if (chroots.length > 0 || word !== "succeeded") return word;
  // With no chroot in sight, a good source build must not pass for a good build.
  return isFinal(stateOfApi(build.state)) ? build.state : "importing";
}

/** Until its source stage is over, a build has that stage's state, and its chroots are `waiting`. */
function inferSourceWord(build: ApiBuild, chroots: readonly ApiChroot[]): string {
  if (build.state === "forked") return "forked";
  const wasImported = ({ state, result_url }: ApiChroot): boolean =>
    result_url !== null || !["waiting", "failed", "canceled", "unknown"].includes(state);
  return chroots.some(wasImported) ? "succeeded" : build.state;
}

function reportOf(chroot: ApiChroot, build: ApiBuild): Report {
  const state = stateOfApi(chroot.state);
  const neverStarts = state === "pending" || chroot.state === "importing";
  // A skipped chroot, or one whose source failed, carries the times of the source stage.
  const results = state === "skipped" || state === "pending" ? null : chroot.result_url;
  return {
    state: build.state === "canceled" && neverStarts ? "canceled" : state,
    word: chroot.state,
    startedAt: results ? chroot.started_on : null,
    endedAt: results ? chroot.ended_on : null,
    resultsUrl: results ? (webUrl(results.replace(/\/?$/, "/"))?.href ?? null) : null,
    waitingSince: build.submitted_on,
  };
}
