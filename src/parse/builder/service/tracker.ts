// Follows what runs a build outside Copr: the Open Build Service, which gives the verdict, and Koji or a CI system.
import type { Fit, Marker } from "../marker.ts";
import { nameFromFile } from "../package-name.ts";
import {
  emit,
  enterStage,
  fail,
  hasEnded,
  hasWrittenBinary,
  isInScript,
  isQuoting,
  outermostProgram,
  type RunState,
  setService,
  succeed,
  suspectEnd,
  type Transition,
  updateEvidence,
} from "../state.ts";
import type { ServiceMarkerKind } from "./markers.ts";

type ServiceMarker = Marker<ServiceMarkerKind>;

const timePrefix = /^\[ *\d+s\] /;

export function fitService(state: RunState, { kind, fields }: ServiceMarker): Fit {
  if (isQuoting(state)) return "possible";
  const isRpmbuildOutermost = outermostProgram(state) === "rpmbuild";
  switch (kind) {
    case "service-started":
      return state.log.stage === null && !hasEnded(state) && isRpmbuildOutermost && !state.isJoined
        ? "expected"
        : "foreign";
    case "service-succeeded":
    case "service-failed":
      if (state.service.job !== null) return state.service.job === jobOf(fields) ? "proven" : "foreign";
      return isRpmbuildOutermost && state.service.isPresent ? "expected" : "possible";
    default:
      return "possible";
  }
}

export function readService(state: RunState, { kind, fields, line }: ServiceMarker): Transition[] {
  const { ending, log, service } = state;
  if (isQuoting(state)) return [];
  if (kind === "job-failed") return isCutShort(state) ? [updateEvidence("markEnd"), suspectEnd(line.number)] : [];
  if (outermostProgram(state) !== "rpmbuild") return [];
  // In a fragment of its log, the service's prefix shows whose script has been running.
  const canBeOwn = service.isPresent || (log.stage === null && !state.isJoined) || ending.kind === "failed";
  switch (kind) {
    case "service-started":
      return [
        setService({ isPresent: true, job: jobOf(fields) }),
        ...nameFromFile(state, fields.recipe ?? ""),
        ...enterStage("buildroot"),
      ];
    case "machine-entered":
      return log.stage === "buildroot" ? [updateEvidence("restart")] : [];
    case "machine-left":
      return service.isPresent ? [updateEvidence("markEnd")] : [];
    case "recipe-started":
      return log.stage === "buildroot" ? [updateEvidence("restart"), emit({ kind: "stage-left" })] : [];
    case "service-succeeded":
      return canSucceed(state) ? [setService({ isPresent: true }), succeed("service")] : [];
    case "service-failed":
      return canBeOwn ? [setService({ isPresent: true }), updateEvidence("markEnd"), fail("service")] : [];
    // The worker adds this line after the build's own lines, so it alone has no time prefix.
    case "service-timed-out":
      return service.isPresent && !timePrefix.test(line.shown) ? [updateEvidence("timeOut"), fail("service")] : [];
    case "service-gave-up":
      return service.isPresent ? [updateEvidence("markEnd"), fail("service")] : [];
  }
}

/** Recognizes the Open Build Service by the time that opens each line, for a log that lacks its first lines. */
export function noticeService({ service }: RunState, shown: string): Transition[] {
  return !service.isPresent && timePrefix.test(shown) ? [setService({ isPresent: true })] : [];
}

function jobOf({ worker, recipe }: ServiceMarker["fields"]): string {
  return `${worker} ${recipe}`;
}

function canSucceed(state: RunState): boolean {
  const { ending, log, service } = state;
  if (ending.kind === "failed" || isInScript(state)) return false;
  return hasWrittenBinary(state) || (service.job === null && log.stage === null && !state.isJoined);
}

/**
 * Whether the build was under way when its job failed. A job has other steps, so only then is the failure the build's.
 * `root.log` always looks under way, so its stage does not count.
 */
function isCutShort(state: RunState): boolean {
  const { ending, log, mock } = state;
  if (ending.kind !== "open" || state.driver.isPresent) return false;
  return isInScript(state) || (log.stage !== null && mock.output !== "file" && !hasWrittenBinary(state));
}
