// Tells a run's own rpmbuild from one that its scripts run or quote, and from the next run's.
import type { Fit, Marker } from "../marker.ts";
import { isOfOtherSource, packageIn } from "../package-name.ts";
import { cleaningSections, orderOf } from "../sections.ts";
import {
  hasDriverVerdict,
  hasEnded,
  hasWrittenBinary,
  isInScript,
  isQuoting,
  outermostProgram,
  type RunState,
  type Script,
} from "../state.ts";
import type { RpmbuildMarkerKind } from "./markers.ts";

export type RpmbuildMarker = Marker<RpmbuildMarkerKind>;

export function fitRpmbuild(state: RunState, marker: RpmbuildMarker): Fit {
  if (isQuoting(state)) return "possible";
  const { ending } = state;
  const isRunning = isInScript(state);
  switch (marker.kind) {
    case "rpmbuild-started":
      return fitStart(state);
    case "script-started":
      return fitScript(state, marker.fields.section ?? "");
    case "script-failed":
      return fitFailure(state, marker);
    case "files-started":
      return fitFiles(state, marker);
    case "package-written":
      return fitPackage(state, marker);
    case "script-translated":
    case "dependency-named":
      return "possible";
    case "spec-rejected":
    case "dependencies-missing":
      if (isRunning || hasDriverVerdict(state)) return "possible";
      return hasEnded(state) && (ending.kind !== "failed" || state.rpmbuild.failedScript !== null)
        ? "foreign"
        : "expected";
    case "errors-listed":
      return isRunning || hasDriverVerdict(state) ? "possible" : "expected";
  }
}

/**
 * Whether a script's file name proves that it is this run's. rpmbuild gives each script a random name, so a name that a
 * log has used twice could be any build's.
 */
export function isProvenOwn({ rpmbuild: { scripts, running } }: RunState, { section, file }: Script): boolean {
  const all = running === null || scripts.includes(running) ? scripts : [...scripts, running];
  const named = all.filter((script) => script.file === file);
  return named.length === 1 && named[0]?.section === section;
}

/** Whether a later section's `Executing(` line is missing: stderr has overtaken stdout, or the log was shortened. */
export function isUnannounced(state: RunState, section: string): boolean {
  return isInScript(state) && state.mock.step === null && orderOf(section) > orderOf(state.rpmbuild.running?.section);
}

function isRpmbuildOutermost(state: RunState): boolean {
  return outermostProgram(state) === "rpmbuild";
}

/** Whether rpmbuild may go on after what looked like mock's ending, since a script may have printed that ending. */
function canGoOn(state: RunState): boolean {
  const { ending, mock, rpmbuild } = state;
  const hasWrapperEnded = "by" in ending && ending.by !== "rpmbuild";
  return hasWrapperEnded && mock.output !== null && rpmbuild.scripts.length > 0 && !rpmbuild.hasGivenUp;
}

/** Whether the log has shown all that must come before rpmbuild starts its next script or packs the files. */
function isUnderWay(state: RunState): boolean {
  const { log, mock, rpmbuild } = state;
  if (rpmbuild.failedScript !== null) return false;
  if (isRpmbuildOutermost(state)) return rpmbuild.shell !== "announced" || rpmbuild.running?.section === "mkbuilddir";
  if (rpmbuild.scripts.length > 0) return true;
  return log.stage === "builddep" && (mock.child === "rpmbuild" || mock.step?.startsWith("rpmbuild ") === true);
}

function fitStart(state: RunState): Fit {
  const { ending, log, rpmbuild } = state;
  // error: line 62: Version required: …       <- stderr has overtaken stdout
  // Building target platforms: x86_64
  if (ending.kind === "failed" && log.stage === null && rpmbuild.target === null) return "possible";
  return isInScript(state) || hasEnded(state) || (isRpmbuildOutermost(state) && log.stage === "files")
    ? "foreign"
    : "expected";
}

function fitScript(state: RunState, section: string): Fit {
  const { log, rpmbuild } = state;
  if (orderOf(section) < 0) {
    if (isInScript(state)) return "foreign";
    if (hasDriverVerdict(state)) return "possible";
    return log.stage === "files" || (log.stage === null && cleaningSections.has(section)) ? "expected" : "possible";
  }
  const isForward = orderOf(section) > orderOf(rpmbuild.scripts.at(-1)?.section);
  if (hasEnded(state)) return isForward && canGoOn(state) ? "possible" : "foreign";
  if (isRpmbuildOutermost(state) && log.stage === "files") return "foreign";
  if (isInScript(state) && !isForward) return "foreign";
  const isFirst = isRpmbuildOutermost(state) && rpmbuild.scripts.length === 0;
  if (isFirst) return orderOf(section) <= orderOf("prep") ? "expected" : "possible";
  return log.stage !== "files" && isUnderWay(state) ? "expected" : "possible";
}

function fitFailure(state: RunState, { fields: { section = "", file }, line }: RpmbuildMarker): Fit {
  const { ending, rpmbuild } = state;
  const { failedScript, running, scripts } = rpmbuild;
  const isSame = (script: Script | null | undefined): boolean => script?.section === section && script.file === file;
  // rpmbuild prints `Bad exit status` twice: as an error, and again, indented, in its summary.
  if (isSame(failedScript) && !hasDriverVerdict(state)) return line.text.startsWith(" ") ? "proven" : "possible";
  if (isProvenOwn(state, { section, file })) return hasDriverVerdict(state) && !canGoOn(state) ? "foreign" : "proven";
  if (isSame(running) && !hasEnded(state)) return "proven";
  if (isSame(scripts.at(-1)) && (!hasEnded(state) || canGoOn(state))) return "possible";
  if (isUnannounced(state, section)) return "possible";
  const isAnother = ending.kind === "failed" ? failedScript !== null || hasDriverVerdict(state) : hasEnded(state);
  return isInScript(state) || isAnother ? "foreign" : "possible";
}

function fitFiles(state: RunState, { fields }: RpmbuildMarker): Fit {
  const { ending, log, rpmbuild } = state;
  if (log.stage === "files" && !rpmbuild.hasGivenUp && !hasWrittenBinary(state) && !hasDriverVerdict(state)) {
    return "expected";
  }
  if (hasEnded(state))
    return canGoOn(state) && (ending.kind === "succeeded" || log.stage !== "files") ? "possible" : "foreign";
  if (isInScript(state) && isOfOtherSource(state, packageIn(`${fields.package}.rpm`))) return "foreign";
  const hasInstalled = orderOf(rpmbuild.scripts.at(-1)?.section) >= orderOf("install");
  return hasInstalled && log.stage !== "files" && isUnderWay(state) ? "expected" : "possible";
}

function fitPackage(state: RunState, { fields: { path = "", arch = "" } }: RpmbuildMarker): Fit {
  const { log, rpmbuild } = state;
  if (isInScript(state)) {
    const endsRound = log.stage === "%generate_buildrequires" && arch.endsWith("src");
    return endsRound && (arch === "nosrc" || !isOfOtherSource(state, packageIn(path))) ? "expected" : "foreign";
  }
  if (hasDriverVerdict(state)) return "possible";
  if (!hasEnded(state) || arch === "nosrc") return "expected";
  return log.stage === "files" && !rpmbuild.hasGivenUp && arch !== "src" ? "expected" : "foreign";
}
