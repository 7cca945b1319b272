// Follows rpmbuild through the sections of a spec, to the packages that it writes.

import type { StageEvidence } from "../../../diagnose/gather/stage.ts";
import { wasInterrupted } from "../../../diagnose/judge/endings.ts";
import type { LogLine } from "../../../text/log-line.ts";
import { nameFromFile, nameFromPackage, nameFromTrace, packageIn } from "../package-name.ts";
import { cleaningSections, orderOf, stageOfSection } from "../sections.ts";
import {
  emit,
  enterStage,
  fail,
  hasEndedInScript,
  hasVerdict,
  hasWrittenBinary,
  isInScript,
  isQuoting,
  isRpmbuildAlone,
  type RunState,
  relabelStage,
  resume,
  type Script,
  setEnding,
  setMock,
  setRpmbuild,
  succeed,
  suspectEnd,
  type Transition,
  updateEvidence,
} from "../state.ts";
import { isProvenOwn, isUnannounced, type RpmbuildMarker } from "./fit.ts";

export const scriptExit = "+ exit 0";
/** The traces of the commands that rpmbuild appends to every script, just before `+ exit 0`. */
const epilogue = /^\+ (?:RPM_EC=\d+|jobs -p)$/;

const endCleanly = setEnding({ kind: "clean" });
const failForCertain: Transition[] = [setRpmbuild({ hasGivenUp: true }), updateEvidence("markEnd"), fail("rpmbuild")];

export function readRpmbuild(state: RunState, marker: RpmbuildMarker, evidence: StageEvidence): Transition[] {
  if (isQuoting(state)) return [];
  const { kind, fields, line } = marker;
  const script = { section: fields.section ?? "", file: fields.file };
  switch (kind) {
    case "rpmbuild-started": {
      const target = state.rpmbuild.target ?? fields.target ?? null;
      return [setRpmbuild({ hasBegun: true, target }), ...nameFromFile(state, fields.path ?? "")];
    }
    case "script-started":
      return startScript(state, script);
    case "script-translated":
      return isRpmbuildAlone(state) && !isInScript(state) ? [setRpmbuild({ isTranslated: true })] : [];
    case "script-failed":
      return failScript(state, script, line, evidence);
    case "files-started":
      return startFiles(state, fields.package);
    case "package-written":
      return notePackage(state, marker);
    case "spec-rejected":
      return rejectSpec(state, marker);
    case "dependencies-missing":
      return readMissingDependencies(state, line);
    case "dependency-named":
      return isInScript(state) ? [] : nameFromPackage(state, "first-package", packageIn(`${fields.package}.rpm`));
    case "errors-listed":
      return readErrorSummary(state, line);
  }
}

export function readTrace(state: RunState, { text }: LogLine): Transition[] {
  const { ending, rpmbuild } = state;
  const transitions: Transition[] = [];
  // A shell that still traces shows that the ending before it was only printed.
  if ((ending.kind === "suspected" && state.log.stage !== "files") || hasEndedInScript(state)) {
    transitions.push(
      resume,
      updateEvidence("reopen"),
      setMock({ hasFinishedStep: false }),
      setRpmbuild({ failedScript: null }),
    );
  }
  if (rpmbuild.running === null) return transitions;
  if (text === scriptExit) return [...transitions, setRpmbuild({ shell: "exited" }), ...exitScript(state)];
  if (rpmbuild.shell !== "tracing" && !epilogue.test(text)) transitions.push(setRpmbuild({ shell: "tracing" }));
  return [...transitions, ...nameFromTrace(state, text)];
}

/** Reads a fault in `%files` as an ending. Only rpmbuild's summary follows it, and a saved log may lack that. */
export function readFilesFault(state: RunState, { number, text }: LogLine): Transition[] {
  if (hasVerdict(state) || isQuoting(state)) return [];
  // RPM build warnings:
  //     File not found: /builddir/build/BUILDROOT/usr/share/doc/hello/NEWS      <- of an %exclude, and harmless
  if (!text.startsWith("error: ") && hasWrittenBinary(state)) return [];
  return [state.log.stage === "files" && text.startsWith("error: ") ? fail("rpmbuild") : suspectEnd(number)];
}

function startScript(state: RunState, script: Script): Transition[] {
  const { ending, log, rpmbuild } = state;
  const started = setRpmbuild({ running: script, shell: "announced" });
  const order = orderOf(script.section);
  if (order >= 0) {
    // Each round of dynamic BuildRequires goes back to an earlier section.
    const scripts = [...rpmbuild.scripts.filter(({ section }) => orderOf(section) < order), script];
    const hasBegun = rpmbuild.hasBegun || order <= orderOf("prep");
    return [...enterStage(stageOfSection(script.section)), started, setRpmbuild({ scripts, hasBegun })];
  }
  // The scripts for %doc and %license run and succeed even after rpmbuild has found a fault in %files.
  if (log.stage === "files") return ending.kind === "clean" ? [resume, started] : [started];
  return cleaningSections.has(script.section) || hasVerdict(state) ? [] : [...enterStage("files"), started];
}

// Wrote: /home/me/rpmbuild/RPMS/x86_64/hello-1-1.x86_64.rpm     <- the last line with --noclean
// Executing(%clean): …
// + exit 0                                                      <- the last line before rpm 4.18
// Executing(rmbuild): …
// + exit 0                                                      <- nothing can follow this one
function exitScript(state: RunState): Transition[] {
  const { ending, rpmbuild } = state;
  const section = rpmbuild.running?.section;
  const isComplete = hasWrittenBinary(state) && rpmbuild.unwrittenCount <= 0;
  if (!cleaningSections.has(section) || ending.kind !== "open" || !isComplete || !canSucceedAlone(state)) return [];
  return [section === "clean" ? endCleanly : succeed("rpmbuild")];
}

function canSucceedAlone(state: RunState): boolean {
  return isRpmbuildAlone(state) && state.rpmbuild.hasBegun && !state.service.isPresent;
}

function failScript(state: RunState, script: Script, line: LogLine, evidence: StageEvidence): Transition[] {
  const { isJoined, rpmbuild } = state;
  if (rpmbuild.failedScript?.section === script.section && rpmbuild.failedScript.file === script.file) return [];
  if (isUnannounced(state, script.section) && !isProvenOwn(state, script)) {
    return [setRpmbuild({ failedScript: script }), updateEvidence("markEnd"), suspectEnd(line.number)];
  }
  const isSure = isProvenOwn(state, script) || isRpmbuildAlone(state) || (!isInScript(state) && !isJoined);
  return [
    setRpmbuild({ failedScript: script }),
    relabelStage(stageOfSection(script.section)),
    ...(evidence.timeoutLine === null || wasInterrupted(evidence) ? [] : [updateEvidence("forgetTimeout")]),
    ...(rpmbuild.scripts.length > 0 ? [updateEvidence("reopen")] : []),
    ...(isSure ? failForCertain : [updateEvidence("markEnd"), suspectEnd(line.number)]),
  ];
}

function startFiles(state: RunState, name: string | undefined): Transition[] {
  const { ending, log, rpmbuild } = state;
  const isGoingOn = log.stage === "files" && ending.kind !== "succeeded";
  const entered = isGoingOn ? [] : enterStage("files");
  if (name === undefined) return entered;
  const unwrittenCount = (isGoingOn ? rpmbuild.unwrittenCount : 0) + 1;
  const named = nameFromPackage(state, "first-package", packageIn(`${name}.rpm`));
  return [...entered, setRpmbuild({ unwrittenCount }), ...named];
}

function notePackage(state: RunState, { fields: { path = "", arch } }: RpmbuildMarker): Transition[] {
  const { ending, log, rpmbuild } = state;
  const file = packageIn(path);
  // Mock builds in /builddir, so a fragment that has another path is no part of its log, nor of Copr's.
  const hasBegun = rpmbuild.hasBegun || !path.startsWith("/builddir/");
  const changes = { hasBegun, running: null };
  const canEnd = canSucceedAlone({ ...state, rpmbuild: { ...rpmbuild, ...changes } });
  if (arch === "nosrc") {
    if (log.stage === null) return enterStage("%generate_buildrequires");
    // Only mock answers a `.nosrc.rpm` by installing the missing BuildRequires.
    const isAnswered = ending.kind === "failed" && log.stage === "builddep" && !canEnd;
    return [setRpmbuild(changes), ...(isAnswered ? [resume] : [])];
  }
  const written = [setRpmbuild(changes), ...(file === null ? [] : [emit({ kind: "package-written", file })])];
  if (arch === "src") {
    // In a chain, nothing else shows that mock turns to the BuildRequires.
    const next = state.mock.isChain && log.stage === "buildroot" ? enterStage("builddep") : [];
    return [...written, ...nameFromFile(state, path), ...next, ...(canEnd && log.stage === null ? [endCleanly] : [])];
  }
  const unwrittenCount = rpmbuild.unwrittenCount - 1;
  return [
    ...(log.stage === "files" ? [] : enterStage("files")),
    ...written,
    setRpmbuild({ unwrittenCount }),
    canEnd && unwrittenCount <= 0 ? endCleanly : resume,
  ];
}

function rejectSpec(state: RunState, { fields }: RpmbuildMarker): Transition[] {
  if (!isRpmbuildAlone(state)) return [];
  if (state.log.stage === null) return [fail("rpmbuild")];
  // + exit 0                                  <- of %check: with -ba, sources are looked for only now
  // error: Bad file: /home/me/rpmbuild/SOURCES/hello.conf: No such file or directory
  const isAfterScripts = isInScript(state) && state.rpmbuild.shell === "exited";
  return isAfterScripts && fields.source !== undefined ? [...enterStage("srpm"), fail("rpmbuild")] : [];
}

function readMissingDependencies(state: RunState, line: LogLine): Transition[] {
  const { isJoined, log } = state;
  if (log.stage === null && !isJoined) return [relabelStage("builddep"), fail("rpmbuild")];
  const isAfterScript = log.stage === "%generate_buildrequires" && state.rpmbuild.shell === "exited";
  return isAfterScript && isRpmbuildAlone(state) && !hasVerdict(state) ? [suspectEnd(line.number)] : [];
}

/**
 * Reads `RPM build errors:`. In a script the verdict waits for `Bad exit status`, and each round of dynamic
 * BuildRequires can print this heading harmlessly.
 */
function readErrorSummary(state: RunState, line: LogLine): Transition[] {
  const { ending, isJoined, log } = state;
  if (log.stage === "%generate_buildrequires") return [];
  if (isInScript(state)) return isRpmbuildAlone(state) ? [updateEvidence("markEnd"), suspectEnd(line.number)] : [];
  if (isJoined && log.stage === null) return [updateEvidence("markEnd"), suspectEnd(line.number)];
  return ending.kind === "failed" && ending.by !== "rpmbuild" ? [] : failForCertain;
}
