// A script can print another build's log, whole or cut short. The run that owns the script is the host, and the
// printed log is its guest. Nothing marks where a guest ends, so it is read as a run until the host's next line.
import { reduceBuilderLog } from "../../model/builder-log.ts";
import { stages } from "../../model/vocabulary.ts";
import type { LogLine } from "../../text/log-line.ts";
import { isOfOtherSource } from "./package-name.ts";
import type { BuilderMarker } from "./rows.ts";
import { scriptExit } from "./rpmbuild/tracker.ts";
import {
  hasDriverVerdict,
  hasEndedInScript,
  hasVerdict,
  isInScript,
  isQuoting,
  outermostProgram,
  type RunState,
} from "./state.ts";

/**
 * Whether the run may be in a script, and so print another log. A log joined at its tail nearly always starts in one.
 */
export function canHost(state: RunState): boolean {
  return isInScript(state) || (state.isJoined && state.log.stage === null && !hasVerdict(state));
}

/**
 * Whether the package may still be writing to the log. Until the driver's verdict it has many ways to, such as the
 * output that a source task quotes.
 */
export function canStillPrint(state: RunState): boolean {
  return !hasDriverVerdict(state) || isQuoting(state) || hasEndedInScript(state);
}

/**
 * Whether a trace can only be the host's, so that the guest is over.
 *
 *   + exit 0       <- closes the script of an rpmbuild that a test runs
 *   + exit 0       <- closes %check
 */
export function isHostsTrace(guest: RunState, { text }: LogLine): boolean {
  if (hasDriverVerdict(guest)) return !isQuoting(guest);
  if (text !== scriptExit || isQuoting(guest)) return false;
  const { running, scripts, shell } = guest.rpmbuild;
  if (outermostProgram(guest) === "rpmbuild") return running === null || shell !== "tracing";
  // Mock reads stdout and stderr apart, so under it an exit is out of place only before the first script.
  return scripts.length === 0 && guest.rpmbuild.source !== null;
}

/**
 * Returns the host with the sections that its guest has wrongly read as its own, or `null` if there are none. A guest
 * that is cut short takes its host's next sections. That shows when mock closes the host's rpmbuild while the host's
 * script still seems open.
 */
export function reclaimSections(host: RunState, guest: RunState, marker: BuilderMarker): RunState | null {
  const order = (stage: RunState["log"]["stage"]): number => (stage === null ? -1 : stages.indexOf(stage));
  if (!isInScript(host) || host.rpmbuild.failedScript !== null || guest.mock.hasFinishedStep) return null;
  if (order(guest.log.stage) < order(host.log.stage)) return null;
  const written = guest.log.written.filter((file) => !isOfOtherSource(host, file));
  // `Finish:` names the host's package, but a child's exit code could belong to any build.
  const isOwnExit = guest.ending.kind === "failed" || written.some(({ name }) => name === host.log.identity.package);
  if (marker.kind !== "step-finished" && !(marker.kind === "child-exited" && isOwnExit)) return null;

  const log = [
    ...guest.log.stages
      .filter(({ stage }) => order(stage) > order(host.log.stage))
      .map((mark) => ({ kind: "stage-entered" as const, ...mark })),
    ...written.map((file) => ({ kind: "package-written" as const, file })),
  ].reduce(reduceBuilderLog, host.log);
  const { scripts, running, failedScript, hasGivenUp } = guest.rpmbuild;
  const ending = guest.ending.kind === "failed" ? guest.ending : host.ending;
  const rpmbuild = { ...host.rpmbuild, running, failedScript, hasGivenUp };
  return { ...host, log, ending, rpmbuild: scripts.length > 0 ? { ...rpmbuild, scripts } : rpmbuild };
}
