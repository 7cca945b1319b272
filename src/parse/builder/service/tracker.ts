// Follows what runs a build outside Copr: the Open Build Service, which has the last word, and Koji or a CI system.
import type { Fit, Marker } from "../marker.ts";
import { nameFromFile } from "../package-name.ts";
import {
  enter,
  fail,
  gather,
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
  tell,
} from "../state.ts";
import type { ServiceMarkerKind } from "./markers.ts";

type ServiceMarker = Marker<ServiceMarkerKind>;

const timePrefix = /^\[ *\d+s\] /;

export function fitService(state: RunState, { kind, fields }: ServiceMarker): Fit {
  if (isQuoting(state)) return "possible";
  const isUnwrapped = outermostProgram(state) === "rpmbuild";
  switch (kind) {
    case "service-started":
      return state.log.stage === null && !hasEnded(state) && isUnwrapped && !state.isJoined ? "expected" : "foreign";
    case "service-succeeded":
    case "service-failed":
      if (state.service.job !== null) return state.service.job === jobOf(fields) ? "proven" : "foreign";
      return isUnwrapped && state.service.isPresent ? "expected" : "possible";
    default:
      return "possible";
  }
}

export function readService(state: RunState, { kind, fields, line }: ServiceMarker): Transition[] {
  const { ending, log, service } = state;
  if (isQuoting(state)) return [];
  if (kind === "job-failed") return isCutShort(state) ? [gather("markEnd"), suspectEnd(line.number)] : [];
  if (outermostProgram(state) !== "rpmbuild") return [];
  // In a fragment of its log, the service's prefix shows whose script has been running.
  const canBeOwn = service.isPresent || (log.stage === null && !state.isJoined) || ending.kind === "failed";
  switch (kind) {
    case "service-started":
      return [
        setService({ isPresent: true, job: jobOf(fields) }),
        ...nameFromFile(state, fields.recipe ?? ""),
        ...enter("buildroot"),
      ];
    case "machine-entered":
      return log.stage === "buildroot" ? [gather("restart")] : [];
    case "machine-left":
      return service.isPresent ? [gather("markEnd")] : [];
    case "recipe-started":
      return log.stage === "buildroot" ? [gather("restart"), tell({ kind: "stage-left" })] : [];
    case "service-succeeded":
      return canSucceed(state) ? [setService({ isPresent: true }), succeed("service")] : [];
    case "service-failed":
      return canBeOwn ? [setService({ isPresent: true }), gather("markEnd"), fail("service")] : [];
    // The worker adds this line after the build's own, so it alone has no time.
    case "service-timed-out":
      return service.isPresent && !timePrefix.test(line.shown) ? [gather("timeOut"), fail("service")] : [];
    case "service-gave-up":
      return service.isPresent ? [gather("markEnd"), fail("service")] : [];
  }
}

/** A part of the service's log that lacks its first lines is still known by the time that opens each line. */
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

/** A job has other steps, so its failure is the build's only if that was under way. `root.log` always looks so. */
function isCutShort(state: RunState): boolean {
  const { ending, log, mock } = state;
  if (ending.kind !== "open" || state.driver.isPresent) return false;
  return isInScript(state) || (log.stage !== null && mock.output !== "file" && !hasWrittenBinary(state));
}
