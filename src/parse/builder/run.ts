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
import { takeBack } from "./hosting.ts";
import type { Fit } from "./marker.ts";
import { fitMock, hasBuiltOne, isBeforeAnyBuild, readMock } from "./mock/tracker.ts";
import { NoteTaker, platformOf, specTracesOf } from "./notes.ts";
import type { BuilderMarker, EvidenceRow } from "./rows.ts";
import { fitRpmbuild } from "./rpmbuild/fit.ts";
import { readFilesFault, readRpmbuild, readTrace } from "./rpmbuild/tracker.ts";
import { stageOfSection } from "./sections.ts";
import { fitService, noticeService, readService } from "./service/tracker.ts";
import {
  emptyRunState,
  hasEndedInScript,
  hasHadLastWord,
  isOnConsole,
  type RunState,
  reduceRun,
  succeed,
  suspectEnd,
  type Transition,
  tell,
} from "./state.ts";

/** What can follow a pasted ending: mock's traceback, a code fence, some prose. */
const maxTrailingLines = 40;

/** One run of the driver, of mock or of rpmbuild: its state, and the evidence of its open stage. */
export class BuilderRun {
  state: RunState;
  evidence: StageEvidence;
  readonly #diagnose: Diagnose;
  #packages = new BuildrootTracker();
  #noteTaker = new NoteTaker();
  /** The evidence as it was at the first line of the last log that its script began to print. */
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
    return this.#listensForErrors || isBeforeAnyBuild(state);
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
    if (this.#listensForErrors) this.#isBackAtPrompt = isPrompt(text);
    if (this.#listensForErrors && isErrorLine(text))
      this.#laterError = { line: number, text: detach(text.slice(0, 300)) };
    // Mock survives a few of its errors, so one is the end only if the log stops there.
    if (isBeforeAnyBuild(this.state) && text.startsWith("ERROR: ")) this.#apply([suspectEnd(number)], line);
  }

  /** Another run starts with this marker. */
  giveWayTo(marker: BuilderMarker): void {
    if (marker.program === "mock" && hasBuiltOne(this.state)) this.#apply([succeed("mock")], marker.line);
  }

  fit(marker: BuilderMarker): Fit {
    if (marker.program === "driver") return fitDriver(this.state, marker, this.evidence);
    if (marker.program === "service") return fitService(this.state, marker);
    return marker.program === "mock" ? fitMock(this.state, marker, this.evidence) : fitRpmbuild(this.state, marker);
  }

  read(marker: BuilderMarker): void {
    if (marker.program === "rpmbuild") this.#apply(noticeService(this.state, marker.line.shown), marker.line);
    const { state, evidence } = this;
    // After the driver's last word, only rpmbuild's going on shows that it was a script that printed it.
    const goesOn =
      marker.kind === "script-started" || marker.kind === "script-failed" || marker.kind === "files-started";
    if (hasHadLastWord(state) && !goesOn) return;
    this.#packages.read(state, marker);
    this.#noteTaker.read(state, marker);
    if (marker.program === "driver") this.#apply(readDriver(state, marker, evidence), marker.line);
    else if (marker.program === "mock") this.#apply(readMock(state, marker, evidence), marker.line);
    else if (marker.program === "service") this.#apply(readService(state, marker), marker.line);
    else this.#apply(readRpmbuild(state, marker, evidence), marker.line);
  }

  /** `isOwn` is false where the trace may be of a log that the script prints. */
  trace(line: LogLine, isOwn: boolean): void {
    if (hasHadLastWord(this.state) && !(isOwn && hasEndedInScript(this.state))) return;
    if (isOwn) this.#apply(readTrace(this.state, line), line);
    if (this.state.log.stage !== "files") this.evidence.trace(line);
  }

  /** The line belongs to the first row that fits it. */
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
    this.state = reduceRun(this.state, tell({ kind: "progressed", progress }), 0);
  }

  /** Its script begins to print another log. */
  admitGuest({ number }: LogLine): void {
    this.#beforeGuest = { evidence: this.evidence.copy(), lineNumber: number };
  }

  /** All up to this line is that log's, and says nothing about this build. */
  skipGuest({ number }: LogLine): void {
    const before = this.#beforeGuest;
    if (before !== null) this.evidence = before.evidence.skipping(before.lineNumber, number);
  }

  /** Called before it reads a marker that shows a printed log to be over. */
  dismissGuest(guest: BuilderRun, marker: BuilderMarker): void {
    const state = this.evidence.timeoutLine === null ? takeBack(this.state, guest.state, marker) : null;
    if (state !== null) [this.state, this.evidence] = [state, guest.evidence];
  }

  /** `lastLine` is the last that is not blank, where the run's log is over; `null` while more may come. */
  log(lastLine: number | null): BuilderLog {
    const { log, mock, rpmbuild } = this.state;
    const verdict = rpmbuild.isTranslated ? null : this.#verdict(lastLine);
    const hasSpoken = mock.output !== null || log.stage !== null || log.written.length > 0 || verdict !== null;
    return {
      ...log,
      verdict,
      cause: verdict === "failed" ? this.explain(true) : null,
      progress: verdict === null ? log.progress : null,
      isLocal: hasSpoken && isOnConsole(this.state),
      isTranslated: rpmbuild.isTranslated,
      laterError: this.#hasBuiltWell ? this.#laterError : null,
      mockUse: mock.output === "file" ? mock.use : null,
      buildroot: this.#packages.buildroot,
    };
  }

  /** The best account of a failure, even where the run stops short of a verdict. Mock's `build.log` has its `buildroot` in another file. */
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

  get #hasBuiltWell(): boolean {
    return this.state.ending.kind === "clean" || this.state.ending.kind === "succeeded";
  }

  /** A local build has succeeded, and no command after it has said yet how it failed. */
  get #listensForErrors(): boolean {
    if (!this.#hasBuiltWell || this.#isBackAtPrompt || !isOnConsole(this.state)) return false;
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
