// Follows the driver, `copr-rpmbuild`, which is the outermost program: the task's header, its commands and its verdict.
import type { StageEvidence } from "../../../diagnose/gather/stage.ts";
import type { Identity } from "../../../model/identity.ts";
import { sourceChroot } from "../../../model/vocabulary.ts";
import type { LogLine } from "../../../text/log-line.ts";
import type { Fit, Marker } from "../marker.ts";
import {
  emit,
  enterStage,
  fail,
  hasDriverVerdict,
  hasEnded,
  hasVerdict,
  hasWrittenBinary,
  isInScript,
  type RunState,
  relabelStage,
  resume,
  setDriver,
  setMock,
  succeed,
  suspectEnd,
  type Transition,
  updateEvidence,
} from "../state.ts";
import type { DriverMarkerKind } from "./markers.ts";

type DriverMarker = Marker<DriverMarkerKind>;

const fetchCommand = /^(?:git (?:clone|checkout|fetch|svn|submodule|lfs)|\S*dist-?git-client (?:.* )?sources)\b/;
const srpmCommand = /^(?:rpkg|tito|mock|pyp2rpm|pyp2spec|gem2rpm|\S*dist-?git-client) /;

/**
 * The two commands that reproduce a build. They are offered for pasting into a shell, so each option must be a known
 * one and each value a plain word.
 */
const installCommand = "sudo dnf install copr-rpmbuild";
const buildCommand =
  /^(?:\/usr\/bin\/)?copr-rpmbuild(?: --(?:verbose|drop-resultdir|srpm|build-id \d{1,15}|chroot \w[\w.+-]{0,99}|task-url https?:\/\/\w[\w.:/+-]{0,299})){1,8}$/;

/** The `source_type` that Copr gives an uploaded file. */
const uploadType = 2;

const identityKeys: Readonly<Partial<Record<string, keyof Identity>>> = {
  chroot: "chroot",
  package_name: "package",
  package_version: "version",
  project_dirname: "directory",
  project_name: "project",
  project_owner: "owner",
};

const markPresent = setDriver({ isPresent: true });
const leaveCustomScript = [setDriver({ isInCustomScript: false }), resume, updateEvidence("reopen")];

export function fitDriver(state: RunState, { kind, fields }: DriverMarker, evidence: StageEvidence): Fit {
  const isOver = hasDriverVerdict(state);
  switch (kind) {
    case "connected":
      return isOver && !(state.driver.isQuoting && state.ending.kind === "failed") ? "foreign" : "possible";
    case "task-started":
      return isInHeader(state) && !state.driver.isPresent ? "expected" : "foreign";
    case "task-url":
    case "task-field":
      if (isOver && fields.key === "build_id") return "foreign";
      return isInHeader(state) ? "expected" : "possible";
    case "stream-started":
      return isInScript(state) || hasEnded(state) ? "foreign" : "expected";
    case "custom-script-ended":
      return state.driver.isInCustomScript ? "expected" : "possible";
    case "task-failed":
      if (isOver) return state.ending.kind === "succeeded" && fields.network === undefined ? "foreign" : "possible";
      if (isInScript(state) && !isStoppedByTimeout(evidence)) return "possible";
      return state.driver.isPresent && fields.network === undefined ? "proven" : "expected";
    case "task-succeeded":
      return isInScript(state) || isOver ? "possible" : "expected";
    default:
      return "possible";
  }
}

export function readDriver(state: RunState, marker: DriverMarker, evidence: StageEvidence): Transition[] {
  const { kind, fields, line } = marker;
  if (isInScript(state)) return readInScript(state, marker, evidence);
  switch (kind) {
    case "connected":
      return [];
    case "task-started":
      return state.mayBePrinted ? [markPresent] : [markPresent, setDriver({ awaited: "reproduce-commands" })];
    case "task-url":
      return isInHeader(state) ? [markPresent, ...readTaskUrl(state, fields)] : [];
    case "task-field":
      return isInHeader(state) ? readTaskField(state, fields) : [];
    case "command-started":
      return startCommand(state, fields.command ?? "");
    case "command-replayed":
      return [setDriver({ awaited: "exit-code" })];
    case "stream-started":
      return startStream(state, fields);
    case "custom-script-started":
      return state.driver.isQuoting && !state.driver.hasCommandFailed ? [setDriver({ isInCustomScript: true })] : [];
    case "custom-script-ended":
      return [];
    case "timed-out":
      return [
        updateEvidence("timeOut"),
        state.isJoined && state.log.stage === null ? suspectEnd(line.number) : fail("mock"),
      ];
    case "driver-crashed":
      return [...(state.driver.hasCommandFailed ? [updateEvidence("close")] : []), setDriver({ awaited: "exception" })];
    case "task-failed":
      return fields.network === undefined || isBeforeMock(state) ? failTask(state) : [];
    case "task-succeeded":
      return canSucceed(state) ? [markPresent, succeed("driver")] : [];
  }
}

/** Takes each line while `driver.awaited` is set, since the awaited lines have no marker. */
export function followDriver(state: RunState, { text }: LogLine): Transition[] {
  const { awaited } = state.driver;
  const stopAwaiting = setDriver({ awaited: null });
  if (awaited === "reproduce-commands") {
    const command = text.trim();
    if (command === "" || command === installCommand) return [];
    if (!buildCommand.test(command)) return [stopAwaiting];
    return [stopAwaiting, emit({ kind: "reproducible", commands: [installCommand, command] })];
  }
  if (awaited === null || !/^\S/.test(text) || text.startsWith("cwd: ")) return [];
  // A traceback ends at its first line that is not indented. Only a canceled build ends in an interrupt.
  if (awaited === "exception")
    return text.startsWith("KeyboardInterrupt") ? [stopAwaiting] : [stopAwaiting, ...failTask(state)];
  if (!text.startsWith("rc: ")) return [stopAwaiting];
  const hasCommandFailed = text !== "rc: 0";
  return [
    stopAwaiting,
    setDriver({ hasCommandFailed, isQuoting: true }),
    ...(hasCommandFailed ? [] : [updateEvidence("excuse")]),
  ];
}

//  !! Copr timeout => sending KILL
// Copr build error: Build failed      <- mock was killed, so nothing has closed the script
function readInScript(state: RunState, { kind, fields, line }: DriverMarker, evidence: StageEvidence): Transition[] {
  if (kind === "custom-script-ended") return state.driver.isInCustomScript ? leaveCustomScript : [];
  if (kind === "timed-out") {
    // In `build.log`, mock's own timeout is the last thing that it reports.
    const isLast = state.mock.output === "file" && fields.mock !== undefined;
    return isLast ? [updateEvidence("timeOut"), fail("mock")] : [updateEvidence("timeOut")];
  }
  if (kind !== "task-failed" || fields.network !== undefined) return [];
  return isStoppedByTimeout(evidence) ? failTask(state) : [updateEvidence("markEnd"), suspectEnd(line.number)];
}

/**
 * Whether a timeout has just stopped the script. A command that prints a file does not hang, so a timeout in its output
 * is from another build's log.
 */
function isStoppedByTimeout({ hasJustTimedOut, isDumping }: StageEvidence): boolean {
  return hasJustTimedOut && !isDumping;
}

function isInHeader(state: RunState): boolean {
  return state.log.stage === null && state.ending.kind === "open" && !state.isJoined && state.mock.output === null;
}

function isBeforeMock({ driver, mock, log }: RunState): boolean {
  return driver.isSourceTask === true || log.stage === "source" || (log.stage === "srpm" && mock.output === null);
}

/**
 * Whether a success is credible. Once rpmbuild has run a script, it must pack the files, and mock must end its step.
 */
function canSucceed(state: RunState): boolean {
  const { driver, ending, log, mock, rpmbuild } = state;
  // An RPM task survives a `fedora-review` that fails, but a source task ends with any command that does.
  if (ending.kind === "failed" || (driver.isSourceTask && driver.hasCommandFailed)) return false;
  if (rpmbuild.scripts.length === 0) return true;
  return (log.stage === "files" || hasWrittenBinary(state)) && (mock.step === null || mock.hasFinishedStep);
}

function readTaskUrl(state: RunState, { instance, id, chroot = sourceChroot }: DriverMarker["fields"]): Transition[] {
  return identify(state, { id: Number(id), chroot, instanceUrl: instance });
}

function readTaskField(state: RunState, { key = "", text, literal }: DriverMarker["fields"]): Transition[] {
  const number = /^\d+$/.test(literal ?? "") ? Number(literal) : null;
  const name = Object.hasOwn(identityKeys, key) ? identityKeys[key] : undefined;
  if (name !== undefined && text !== undefined) return identify(state, { [name]: text });
  if (key === "chroot" && literal === "None") return identify(state, { chroot: sourceChroot });
  if (key === "build_id" && number !== null) return [markPresent, ...identify(state, { id: number })];
  if (key === "timeout" && number !== null) return [emit({ kind: "timeout-set", seconds: number })];
  if (key === "source_type" && number !== null) return [emit({ kind: "source-told", isUpload: number === uploadType })];
  return key === "enable_net" ? [setDriver({ hasNetwork: literal === "True" })] : [];
}

/**
 * Records which task this is. The source task of a build for one chroot names that chroot in its dictionary, so a task
 * that its URL shows to be a source task stays one.
 */
function identify({ driver }: RunState, told: Identity): Transition[] {
  const isSourceTask =
    driver.isSourceTask || (told.chroot === undefined ? driver.isSourceTask : told.chroot === sourceChroot);
  const identity = isSourceTask ? { ...told, chroot: sourceChroot } : told;
  return [setDriver({ isSourceTask }), emit({ kind: "identified", identity })];
}

function startCommand(state: RunState, command: string): Transition[] {
  if (hasVerdict(state) || (state.log.stage !== null && !isBeforeMock(state))) return [];
  if (fetchCommand.test(command)) return enterStage("source");
  if (!srpmCommand.test(command)) return [];
  return [setDriver({ isSourceTask: state.driver.isSourceTask ?? true }), ...enterStage("srpm")];
}

function startStream({ driver }: RunState, { seconds, command = "" }: DriverMarker["fields"]): Transition[] {
  const isSourceTask = driver.isSourceTask ?? command.includes("copr-sources-custom");
  return [
    ...(seconds === undefined ? [] : [emit({ kind: "timeout-set", seconds: Number(seconds) })]),
    setDriver({ isPresent: true, hasCommandFailed: false, isQuoting: isSourceTask }),
    setMock({ output: "console" }),
    ...enterStage(isSourceTask ? "srpm" : "buildroot"),
  ];
}

function failTask({ driver, log }: RunState): Transition[] {
  // A source task that downloads a spec or a source package runs no command for it.
  const stage = driver.isSourceTask && log.stage === null ? [relabelStage("source")] : [];
  return [markPresent, ...stage, updateEvidence("close"), fail("driver")];
}
