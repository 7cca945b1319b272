// Follows mock, which tells its steps on a console and its child processes in `build.log` and `root.log`.

import type { StageEvidence } from "../../../diagnose/gather/stage.ts";
import { followsError } from "../../../diagnose/judge/endings.ts";
import type { Stage } from "../../../model/vocabulary.ts";
import type { Fit, Marker } from "../marker.ts";
import { nameFromFile, sourcePackageIn } from "../package-name.ts";
import { stageOfSection } from "../sections.ts";
import {
  emit,
  enterStage,
  fail,
  hasDriverVerdict,
  hasEnded,
  hasVerdict,
  hasWrittenBinary,
  isInScript,
  isQuoting,
  type MockState,
  type RunState,
  relabelStage,
  resume,
  setDriver,
  setEnding,
  setMock,
  setRpmbuild,
  succeed,
  suspectEnd,
  type Transition,
  updateEvidence,
} from "../state.ts";
import type { MockMarkerKind } from "./markers.ts";

type MockMarker = Marker<MockMarkerKind>;

const stepStages: readonly (readonly [RegExp, Stage])[] = [
  [/^(?:init plugins|chroot init|installing )/, "buildroot"],
  [/^(?:buildsrpm|rpmbuild -bs)/, "srpm"],
];

const dnfStages: ReadonlySet<Stage | null> = new Set<Stage>(["buildroot", "builddep"]);

const rpmbuildCommand = /\brpmbuild -b[a-z] /;
const dnfCommand = /(?:^|['/])(?:dnf[45]?|dnf-3|microdnf|yum(?:-deprecated)?|yum-builddep)(?:', '| )/;
const dnfAction = /\b(?:builddep|(?:group)?install|update|upgrade)\b/;
/** What mock runs to make a buildroot, from packages or from its cache, and to prepare a source package in it. */
const buildCommand = /\b(?:builddep|groupinstall|rpm-build)\b|'@|-bootstrap[^/' ]*\/root|root_cache\/cache\.|'-Uvh'/;
const rootLogPrefix = /\b[A-Z]+ \w+\.py:\d+: /;
/** Captures the buildroot's name, without the suffix from `--uniqueext`, which differs from one attempt to the next. */
const rootPath =
  /\/var\/lib\/mock\/([^/\s]{1,200}?)(?:-bootstrap|(?<=x86_64|aarch64|ppc64le|s390x|i[36]86|riscv64)-[^/\s]*)?\/root\b/;

/** The exit code by which rpmbuild says "install these BuildRequires and run me again". */
const missingDependenciesCode = 11;

export function fitMock(state: RunState, { kind, fields }: MockMarker, evidence: StageEvidence): Fit {
  if (isQuoting(state)) return "possible";
  const { mock } = state;
  const isRunning = isInScript(state);
  const fitOfStart = isRunning || hasEnded(state) ? "foreign" : "expected";
  const fitOfOther = isRunning || hasDriverVerdict(state) ? "possible" : "expected";
  switch (kind) {
    case "mock-started":
      // Any later use of the chroot, even a shell in it, adds mock's version to its files. That is no new attempt.
      return fields.console === undefined && hasEnded(state) ? "possible" : fitOfStart;
    case "build-started":
    case "chain-went-on":
      return hasBuiltPackage(state) ? "foreign" : fitOfStart;
    case "step-started":
      return fitOfStart;
    case "mock-refused":
      return isRunning || state.driver.isPresent || !hasEnded(state) ? "possible" : fitOfStart;
    case "step-finished":
      return fitFinish(state, fields.step ?? "", evidence);
    case "child-announced":
    case "child-started": {
      const child = childOf(state, fields.command ?? "");
      if (mock.output === "console" && !hasEnded(state)) return "possible";
      if (child === "other" || (child === "dnf" && isRunning)) return "possible";
      // Each attempt in a `build.log` opens with `rpmbuild -bs`.
      const isNewAttempt =
        stageOf(fields.command ?? "") === "srpm" && state.log.stage !== null && state.log.stage !== "srpm";
      return isNewAttempt ? "foreign" : fitOfStart;
    }
    case "child-exited":
      if (mock.output === null) return fitUnannounced(state, null);
      return mock.child !== null && !hasVerdict(state) && mock.output === "file" ? "expected" : "possible";
    case "dependencies-wanted":
      return state.log.stage === "%generate_buildrequires" ? "expected" : fitOfOther;
    case "mock-failed":
      if (hasDriverVerdict(state)) return state.ending.kind === "succeeded" ? "foreign" : "possible";
      return mock.hasFinishedStep ? "expected" : fitOfOther;
    case "mock-raised":
      return state.ending.kind === "suspected" ? "expected" : fitOfOther;
    default:
      return fitOfOther;
  }
}

export function readMock(state: RunState, marker: MockMarker, evidence: StageEvidence): Transition[] {
  const { kind, fields, line } = marker;
  const { log, mock } = state;
  // The driver truncates its log just before it starts mock, which can garble the line that says so.
  if (log.stage === "source" && kind === "step-started") {
    return [setDriver({ isQuoting: false }), ...startStep(state, fields.step ?? "")];
  }
  // A source task quotes a command's stderr after its stdout, so mock's first line follows the command's last.
  if (kind === "mock-started" && line.shown.startsWith("stderr: ")) {
    return [
      setDriver({ isQuoting: true }),
      ...(log.stage === null ? [relabelStage("srpm")] : []),
      updateEvidence("markEnd"),
    ];
  }
  if (isQuoting(state)) return [];
  if (isInScript(state)) return readInScript(state, marker, evidence);
  switch (kind) {
    case "mock-started":
      if (hasEnded(state)) return [setMock({ use: "unknown" })];
      return [setMock({ output: fields.console === undefined ? (mock.output ?? "file") : "console", use: "unknown" })];
    case "build-started":
      return [...startBuild(state, fields), setMock({ done: null })];
    case "chain-went-on":
      return [
        ...enterStage("buildroot"),
        setMock({ output: "console", isChain: true }),
        ...nameFromFile(state, fields.path ?? ""),
      ];
    case "chain-skipped":
      return mock.isChain ? [setMock({ done: "package" })] : [];
    case "use-shown":
      return hasEnded(state) || hasInstalledForBuild(state) ? [setMock({ use: "other" })] : [];
    case "results-installing":
      return hasVerdict(state)
        ? []
        : [...enterStage("builddep"), setMock({ hasResults: true, use: "install-results" })];
    case "mock-refused":
      return state.driver.isPresent ? [] : [setMock({ output: "console" }), fail("mock")];
    case "step-started":
      return startStep(state, fields.step ?? "");
    case "step-finished": {
      if (namesOtherSource(state, fields.step ?? "")) return [];
      const hasFailed = state.ending.kind === "failed" || state.ending.kind === "suspected";
      return [setMock({ output: "console", hasFinishedStep: true }), updateEvidence(hasFailed ? "close" : "markEnd")];
    }
    case "build-done":
      if (!mock.hasFinishedStep && namesOtherSource(state, fields.path ?? "")) return [];
      return [...startBuild(state, fields), setMock({ done: fields.path?.endsWith(".rpm") ? "package" : "spec" })];
    case "run-finished":
      return finishRun(state);
    case "dependencies-wanted":
      return enterStage("builddep");
    case "dnf-retried":
      return [resume, updateEvidence("retry")];
    case "dnf-completed":
      return dnfStages.has(log.stage) && !hasVerdict(state) ? [updateEvidence("restart")] : [];
    case "child-announced":
    case "child-started":
      return startChild(state, marker);
    case "child-exited":
      return isRelevantExit(state, marker, evidence) ? endChild(state, Number(fields.code)) : [];
    case "mock-raised":
      return mock.output !== "console" && mock.child !== "other" ? closeAndFail : [];
    case "mock-interrupted":
      return interrupt(state, fields, evidence);
    case "mock-failed":
      return [...startBuild(state, fields), updateEvidence("markEnd"), fail("mock")];
    case "failure-quoted":
      return [fail("mock")];
    case "failed-command":
      return log.stage === null && hasVerdict(state) ? [relabelStage(stageOf(fields.command ?? ""))] : [];
  }
}

/** Enters `builddep` but keeps the evidence: after mock's last round, what rpmbuild has asked for is the cause. */
const awaitDependencies = enterStage("builddep").filter(({ kind }) => kind !== "evidence");

const closeAndFail: Transition[] = [updateEvidence("close"), fail("mock")];

/**
 * Reads a marker of mock's while a script is open, where the script itself may have printed it.
 * Mock prints at that point only if rpmbuild was killed, or if its `Bad exit status` proved nothing. So it
 * takes two lines to fail a build here, and a command that is not just printing a file:
 *
 *   Finish: rpmbuild hello-1-1.src.rpm        Child return code was: -9
 *   ERROR: Exception(hello-1-1.src.rpm) …     EXCEPTION: [Error('Command failed: …
 */
function readInScript(state: RunState, { kind, fields, line }: MockMarker, evidence: StageEvidence): Transition[] {
  const { log, mock, rpmbuild } = state;
  const isBetweenRounds = log.stage === "%generate_buildrequires";
  const confirmed = rpmbuild.failedScript && [
    relabelStage(stageOfSection(rpmbuild.failedScript.section)),
    ...closeAndFail,
  ];
  switch (kind) {
    case "step-finished":
      if (confirmed) return [setMock({ output: "console", hasFinishedStep: true }), ...confirmed];
      return [
        setMock({ hasFinishedStep: true }),
        updateEvidence("reopen"),
        updateEvidence("close"),
        suspectEnd(line.number),
      ];
    case "child-exited": {
      const code = Number(fields.code);
      if (code === 0 && mock.isPartial && !evidence.isDumping) return [setRpmbuild({ running: null }), succeed("mock")];
      if (mock.output === "console" || code === 0) return [];
      if (isBetweenRounds && code === missingDependenciesCode) return awaitDependencies;
      return confirmed ?? [updateEvidence("markEnd"), suspectEnd(line.number)];
    }
    case "build-done": {
      // `--short-circuit` ends with a script, and packs no files.
      const isOwn = mock.hasFinishedStep && !evidence.isDumping && !namesOtherSource(state, fields.path ?? "");
      const isClean = isOwn && !state.driver.isPresent && rpmbuild.failedScript === null && rpmbuild.source !== null;
      return isClean ? [resume, setRpmbuild({ running: null }), setMock({ done: "package" })] : [];
    }
    case "mock-failed":
      return mock.hasFinishedStep && !evidence.isDumping ? [fail("mock")] : [];
    case "mock-raised":
      return mock.output === "file" && state.ending.kind === "suspected" ? closeAndFail : [];
    case "mock-interrupted":
      if (mock.output === "file") return [setRpmbuild({ running: null }), ...interrupt(state, fields, evidence)];
      return mock.isChain && !evidence.isDumping ? interrupt(state, fields, evidence) : [];
    case "dependencies-wanted":
      return isBetweenRounds && mock.output !== null ? enterStage("builddep") : [];
    default:
      return [];
  }
}

/** Ctrl-C cancels a local build. Copr's driver sends the same signal at its timeout. */
function interrupt(
  { driver, ending, mock }: RunState,
  fields: MockMarker["fields"],
  evidence: StageEvidence,
): Transition[] {
  const isOwn = mock.output === (fields.console === undefined ? "file" : "console");
  const isCancel = isOwn && !driver.isPresent && evidence.timeoutLine === null && ending.kind !== "succeeded";
  return isCancel && mock.use !== "other" ? [setEnding({ kind: "canceled", by: "mock" })] : [];
}

/** Whether a local mock has built a package. It can then go on to another without giving a verdict on the first. */
export function hasBuiltPackage({ driver, ending, isJoined, mock }: RunState): boolean {
  return mock.done === "package" && ending.kind === "open" && !driver.isPresent && !isJoined;
}

/** Whether a local mock has named no package yet, so that an error must be about its arguments or its setup. */
export function isBeforeAnyBuild({ driver, ending, isJoined, log, mock }: RunState): boolean {
  const isEarly = mock.output === "console" && mock.step !== null && mock.root === null && log.stage === "buildroot";
  return isEarly && !driver.isPresent && !isJoined && ending.kind === "open";
}

/** Grades a `Finish:` line, which mock prints after a failure too. */
function fitFinish(state: RunState, step: string, evidence: StageEvidence): Fit {
  const { mock, rpmbuild } = state;
  if (hasDriverVerdict(state)) return "possible";
  if (mock.step === null) {
    const isUnexplained = isInScript(state) && rpmbuild.failedScript === null && evidence.timeoutLine === null;
    return isUnexplained ? "foreign" : fitUnannounced(state, step);
  }
  if (mock.hasFinishedStep) return step === mock.step ? "possible" : "expected";
  if (step !== mock.step) return isInScript(state) ? "foreign" : "possible";
  return isInScript(state) && rpmbuild.failedScript === null && evidence.timeoutLine === null ? "expected" : "proven";
}

/**
 * Whether a line names another source package than the one being built. Mock closes a step for the package that it
 * opened it for, so such a line is the tail of a printed log.
 */
function namesOtherSource({ rpmbuild: { source } }: RunState, text: string): boolean {
  const named = sourcePackageIn(text);
  return source !== null && named !== null && named.name !== source.name;
}

/**
 * Grades the end of a step or a child process whose start was not seen. That is expected only in a fragment that begins
 * after rpmbuild's last script has started.
 */
function fitUnannounced({ log, rpmbuild }: RunState, step: string | null): Fit {
  const named = step === null ? null : sourcePackageIn(step);
  const isOtherPackage = named !== null && named.name !== (log.identity.package ?? named.name);
  return rpmbuild.scripts.length > 0 || rpmbuild.hasBegun || isOtherPackage ? "possible" : "expected";
}

function startBuild(state: RunState, { path = "", config }: MockMarker["fields"]): Transition[] {
  const named = [setMock({ output: "console", root: state.mock.root ?? config }), ...nameFromFile(state, path)];
  // Copr's configs have names of their own, such as `child`.
  if (state.driver.isPresent || path.startsWith("/var/lib/copr-rpmbuild/"))
    return [setDriver({ isPresent: true }), ...named];
  if (state.isJoined || state.mock.root !== null) return named;
  return [...named, emit({ kind: "identified", identity: { chroot: config } })];
}

function startStep(state: RunState, step: string): Transition[] {
  const stage = stepStages.find(([pattern]) => pattern.test(step))?.[1] ?? "builddep";
  return [
    ...enterStage(stage),
    // `--postinstall` makes the buildroot anew after the build is done.
    setMock({
      output: "console",
      step,
      done: stage === "buildroot" && state.mock.done === "package" ? "package" : null,
    }),
    setRpmbuild({ scripts: [], source: sourcePackageIn(step) }),
    ...nameFromFile(state, step),
  ];
}

// INFO: Done(hello.spec) Config(fedora-43-x86_64) 0 minutes 21 seconds
// Finish: run                  <- of `mock --buildsrpm`, which a `mock --rebuild` often follows
function finishRun(state: RunState): Transition[] {
  const { driver, ending, isJoined, mock } = state;
  if (driver.isPresent || isJoined || mock.done === null || ending.kind !== "open") return [];
  return [mock.done === "package" ? succeed("mock") : setEnding({ kind: "clean" })];
}

function startChild(state: RunState, { kind, fields: { command = "" }, line }: MockMarker): Transition[] {
  if (state.mock.output === "console") return [];
  const child = childOf(state, command);
  const use = useOf(state, command, child);
  if (child === "other") return [setMock(hasEnded(state) ? { use } : { output: "file", child, use })];
  const root = state.mock.root ?? rootPath.exec(line.text)?.[1] ?? null;
  if (kind === "child-announced") return [setMock({ output: "file", root })];
  return [
    ...enterStage(use === "install-results" ? "builddep" : stageOf(command)),
    setMock({ output: "file", child, root, use, isPartial: /\brpmbuild -b[pci] /.test(command) }),
    ...(use === "build" ? [setMock({ hasResults: false })] : []),
    setRpmbuild({ scripts: [] }),
    ...nameFromFile(state, /[^\s/']{1,200}\.spec\b/.exec(command)?.[0] ?? ""),
  ];
}

function endChild(state: RunState, code: number): Transition[] {
  const inFile = setMock({ output: "file" });
  if (code === missingDependenciesCode) return [inFile, ...awaitDependencies];
  if (code !== 0) return [inFile, ...closeAndFail];
  if (state.ending.kind === "failed") return [];
  const { isPartial, use } = state.mock;
  if (use === "install-results") return [inFile, resume, setMock({ use: "other" })];
  return [inFile, hasWrittenBinary(state) || isPartial ? succeed("mock") : resume];
}

/**
 * Whether a child's exit code bears on the build. `root.log` is full of probes that fail routinely, and in its tail
 * only an error shows that the child was dnf.
 */
function isRelevantExit(state: RunState, { fields, line }: MockMarker, evidence: StageEvidence): boolean {
  const { child, output } = state.mock;
  if (output === "console" || evidence.isClosed) return false;
  const isInRootLog = rootLogPrefix.test(line.shown);
  if (isInRootLog && state.ending.kind === "succeeded") return false;
  if (child !== null) return child !== "other";
  return !isInRootLog || (fields.code === "1" && followsError(evidence, line));
}

/**
 * Classifies a command that mock runs. A dnf that the user runs in a finished build's chroot, with `mock --install`, is
 * no part of any build, and counts as `other`.
 */
function childOf(state: RunState, command: string): "rpmbuild" | "dnf" | "other" {
  if (rpmbuildCommand.test(command)) return "rpmbuild";
  if (!isDnf(command)) return "other";
  const { use } = state.mock;
  const isAfterBuild = use === "other" || (use === "unknown" && (hasEnded(state) || hasInstalledForBuild(state)));
  return isAfterBuild && !buildCommand.test(command) ? "other" : "dnf";
}

function isDnf(command: string): boolean {
  return dnfCommand.test(command) && dnfAction.test(command);
}

function useOf({ mock }: RunState, command: string, child: MockState["child"]): MockState["use"] {
  if (mock.use === "install-results") return mock.use;
  if (child !== "other" || buildCommand.test(command)) return "build";
  return isDnf(command) ? "other" : mock.use;
}

function hasInstalledForBuild({ log }: RunState): boolean {
  return log.stages.some(({ stage }) => stage === "builddep");
}

/** Returns the stage in which mock runs an rpmbuild or dnf command. */
function stageOf(command: string): Stage {
  if (command.includes("rpmbuild -bs")) return "srpm";
  return rpmbuildCommand.test(command) || /builddep|\.(?:no)?src\.rpm/.test(command) ? "builddep" : "buildroot";
}
