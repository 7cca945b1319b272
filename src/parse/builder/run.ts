import { StageEvidence } from "../../diagnose/gather/stage.ts";
import { fits, matches } from "../../diagnose/signatures/table.ts";
import type { Diagnose } from "../../diagnose/stage-only.ts";
import type { BuilderLog, Buildroot, Progress } from "../../model/builder-log.ts";
import type { Cause } from "../../model/cause.ts";
import { isErrorHeading, isErrorLine, isPrompt } from "../../text/error-line.ts";
import type { LogLine } from "../../text/log-line.ts";
import type { Lookback } from "../../text/lookback.ts";
import { detach } from "../../text/sanitize.ts";
import { BuildrootTracker } from "./buildroot/tracker.ts";
import { fitDriver, followDriver, readDriver } from "./driver/tracker.ts";
import { reclaimSections } from "./hosting.ts";
import type { Fit } from "./marker.ts";
import { fitMock, hasBuiltPackage, isBeforeAnyBuild, readMock } from "./mock/tracker.ts";
import { NoteTaker, platformOf, specTracesOf } from "./notes.ts";
import type { BuilderMarker, EvidenceRow } from "./rows.ts";
import { fitRpmbuild } from "./rpmbuild/fit.ts";
import { readFilesFault, readRpmbuild, readTrace } from "./rpmbuild/tracker.ts";
import { stageOfSection } from "./sections.ts";
import { fitService, noticeService, readService } from "./service/tracker.ts";
import {
  emit,
  emptyRunState,
  hasDriverVerdict,
  hasEndedInScript,
  isOnConsole,
  type RunState,
  reduceRun,
  succeed,
  suspectEnd,
  type Transition,
} from "./state.ts";

/** A suspected failure counts if at most this many lines follow it: mock's traceback, a code fence, some prose. */
const maxTrailingLines = 40;

/** One run of the driver, of mock or of rpmbuild: its state, and the evidence of its open stage. */
export class BuilderRun {
  state: RunState;
  evidence: StageEvidence;
  readonly #diagnose: Diagnose;
  #packages = new BuildrootTracker();
  #noteTaker = new NoteTaker();
  /** The evidence as it was when this run's script last began to print another log, and the line where it began. */
  #beforeGuest: { readonly evidence: StageEvidence; readonly lineNumber: number } | null = null;
  #laterError: BuilderLog["laterError"] = null;
  #isBackAtPrompt = false;

  constructor(lookback: Lookback, diagnose: Diagnose, isJoined = false) {
    this.#diagnose = diagnose;
    this.state = { ...emptyRunState, isJoined };
    this.evidence = new StageEvidence(lookback);
  }

  get wantsEveryLine(): boolean {
    const { evidence, state } = this;
    if (evidence.wantsEveryLine || state.driver.awaited !== null || this.#packages.wantsEveryLine) return true;
    return this.#awaitsLaterError || isBeforeAnyBuild(state);
  }

  copy(): BuilderRun {
    const copy = new BuilderRun(this.evidence.lookback, this.#diagnose);
    copy.state = this.state;
    copy.evidence = this.evidence.copy();
    copy.#packages = this.#packages.copy();
    copy.#noteTaker = this.#noteTaker.copy();
    copy.#beforeGuest = this.#beforeGuest;
    copy.#laterError = this.#laterError;
    copy.#isBackAtPrompt = this.#isBackAtPrompt;
    return copy;
  }

  /** Takes every line that is read, before any other method does. */
  follow(line: LogLine): void {
    this.evidence.follow(line);
    this.#packages.follow(this.state, line);
    this.#noteTaker.follow(this.state, line);
    if (this.state.driver.awaited !== null) this.#apply(followDriver(this.state, line), line);
  }

  /** Takes each line that is neither a marker nor a trace. */
  readOther(line: LogLine): void {
    const { number, text } = line;
    if (this.#awaitsLaterError) this.#isBackAtPrompt = isPrompt(text);
    if (this.#awaitsLaterError && isErrorLine(text))
      this.#laterError = { line: number, text: detach(text.slice(0, 300)) };
    // Mock survives a few of its errors, so one is the end only if the log stops there.
    if (isBeforeAnyBuild(this.state) && text.startsWith("ERROR: ")) this.#apply([suspectEnd(number)], line);
  }

  /**
   * Called when `marker` starts the next run. If mock has built a package and goes on to another, this run succeeded.
   */
  endBefore(marker: BuilderMarker): void {
    if (marker.program === "mock" && hasBuiltPackage(this.state)) this.#apply([succeed("mock")], marker.line);
  }

  fit(marker: BuilderMarker): Fit {
    if (marker.program === "driver") return fitDriver(this.state, marker, this.evidence);
    if (marker.program === "service") return fitService(this.state, marker);
    return marker.program === "mock" ? fitMock(this.state, marker, this.evidence) : fitRpmbuild(this.state, marker);
  }

  read(marker: BuilderMarker): void {
    if (marker.program === "rpmbuild") this.#apply(noticeService(this.state, marker.line.shown), marker.line);
    const { state, evidence } = this;
    // After the driver's verdict, only a marker of rpmbuild going on counts: it shows that a script printed the
    // verdict.
    const goesOn =
      marker.kind === "script-started" || marker.kind === "script-failed" || marker.kind === "files-started";
    if (hasDriverVerdict(state) && !goesOn) return;
    this.#packages.read(state, marker);
    this.#noteTaker.read(state, marker);
    if (marker.program === "driver") this.#apply(readDriver(state, marker, evidence), marker.line);
    else if (marker.program === "mock") this.#apply(readMock(state, marker, evidence), marker.line);
    else if (marker.program === "service") this.#apply(readService(state, marker), marker.line);
    else this.#apply(readRpmbuild(state, marker, evidence), marker.line);
  }

  /** Takes a shell trace. `isOwn` is false where the trace may belong to a log that this run's script prints. */
  trace(line: LogLine, isOwn: boolean): void {
    if (hasDriverVerdict(this.state) && !(isOwn && hasEndedInScript(this.state))) return;
    if (isOwn) this.#apply(readTrace(this.state, line), line);
    if (this.state.log.stage !== "files") this.evidence.trace(line);
  }

  /** Adds a line to the evidence, under the first of the rows that fits it. */
  note(rows: readonly EvidenceRow[], line: LogLine): void {
    for (const row of rows) {
      if ("output" in row) {
        if (!matches(row.pattern, line.text)) continue;
        this.evidence.noteEcho(row, line);
        return;
      }
      if (!fits(row, line.text, this.state.log.stage)) continue;
      this.evidence.note(row, line);
      if (row.stages?.[0] === "files") this.#apply(readFilesFault(this.state, line), line);
      // A row that waits for the next line may turn out not to fit.
      if (row.next === undefined) return;
    }
  }

  showProgress(progress: Progress): void {
    this.state = reduceRun(this.state, emit({ kind: "progressed", progress }), 0);
  }

  /** Saves the evidence at the line where this run's script begins to print another log. */
  startGuest({ number }: LogLine): void {
    this.#beforeGuest = { evidence: this.evidence.copy(), lineNumber: number };
  }

  /** Drops the evidence of the printed log, up to this line, since it says nothing about this build. */
  skipGuest({ number }: LogLine): void {
    const before = this.#beforeGuest;
    if (before !== null) this.evidence = before.evidence.skipping(before.lineNumber, number);
  }

  /** Takes over this run's sections that a guest has read as its own. Call it before the marker that ends the guest. */
  reclaimFromGuest(guest: BuilderRun, marker: BuilderMarker): void {
    const state = this.evidence.timeoutLine === null ? reclaimSections(this.state, guest.state, marker) : null;
    if (state !== null) [this.state, this.evidence] = [state, guest.evidence];
  }

  /**
   * Returns what the run has told. `lastLine` is the last line that is not blank if the run's log is over, and `null`
   * while more may come.
   */
  log(lastLine: number | null): BuilderLog {
    const { log, mock, rpmbuild } = this.state;
    const verdict = rpmbuild.isTranslated ? null : this.#verdict(lastLine);
    const hasBuildOutput = mock.output !== null || log.stage !== null || log.written.length > 0 || verdict !== null;
    return {
      ...log,
      verdict,
      cause: verdict === "failed" ? this.explain(true) : null,
      progress: verdict === null ? log.progress : null,
      isLocal: hasBuildOutput && isOnConsole(this.state),
      isTranslated: rpmbuild.isTranslated,
      laterError: this.#hasSucceeded ? this.#laterError : null,
      mockUse: mock.output === "file" ? mock.use : null,
      buildroot: this.#packages.buildroot,
    };
  }

  /**
   * Finds the likeliest cause of a failure, even where the run stops short of a verdict. Pass `buildroot` for mock's
   * `build.log`, whose packages are listed in another file.
   */
  explain(hasEnding: boolean, buildroot: Buildroot | null = this.#packages.buildroot): Cause {
    const { log, driver, mock, rpmbuild } = this.state;
    const { notes } = this.#noteTaker;
    return this.#diagnose(this.evidence, {
      stage: rpmbuild.failedScript ? stageOfSection(rpmbuild.failedScript.section) : log.stage,
      packageName: log.identity.package ?? null,
      hasScriptFailed: rpmbuild.failedScript !== null,
      lacksRpmbuild: mock.output === "console" && !driver.isPresent && !rpmbuild.hasBegun,
      isInMock: mock.output !== null,
      isPackit: notes.hasRunPackit || log.identity.owner === "packit",
      isInstallingResults: mock.hasResults,
      isLocal: mock.output === "console" && !driver.isPresent && !this.state.isJoined,
      isSourceTask: driver.isSourceTask === true,
      hasNetwork: driver.hasNetwork,
      timeoutSeconds: log.timeoutSeconds,
      hasEnding: hasEnding || rpmbuild.failedScript !== null,
      generatesRequires: log.stages.some(({ stage }) => stage === "%generate_buildrequires"),
      ...platformOf(this.state, notes, buildroot),
      specTraces: specTracesOf(this.state, notes),
      notes,
      buildroot,
    });
  }

  get #hasSucceeded(): boolean {
    return this.state.ending.kind === "clean" || this.state.ending.kind === "succeeded";
  }

  /** Whether a local build has succeeded, and a command after it may still report an error. */
  get #awaitsLaterError(): boolean {
    if (!this.#hasSucceeded || this.#isBackAtPrompt || !isOnConsole(this.state)) return false;
    return this.#laterError === null || isErrorHeading(this.#laterError.text);
  }

  #verdict(lastLine: number | null): BuilderLog["verdict"] {
    const { ending } = this.state;
    if ("by" in ending) return ending.kind;
    if (lastLine === null) return null;
    if (ending.kind === "clean") return "succeeded";
    const suspectedAt = ending.kind === "suspected" ? ending.lineNumber : this.evidence.timeoutLine;
    return suspectedAt !== null && lastLine - suspectedAt <= maxTrailingLines ? "failed" : null;
  }

  #apply(transitions: readonly Transition[], line: LogLine): void {
    for (const transition of transitions) {
      if (transition.kind === "evidence") this.evidence[transition.step](line);
      else this.state = reduceRun(this.state, transition, line.number);
    }
  }
}
