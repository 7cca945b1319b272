import type { Diagnose } from "../diagnose/stage-only.ts";
import type { LogKind } from "../model/vocabulary.ts";
import type { LogLine } from "../text/log-line.ts";
import type { Lookback } from "../text/lookback.ts";
import { Needles } from "../text/needles.ts";
import { parseRecordStart, type RecordStart } from "./backend/record.ts";
import { BackendRun, backendNeedles } from "./backend/run.ts";
import { packageLists } from "./builder/buildroot/lists.ts";
import { canHost, isHostsTrace } from "./builder/hosting.ts";
import { fitGrades } from "./builder/marker.ts";
import { noteNeedles } from "./builder/notes.ts";
import {
  type BuilderMarker,
  candidatesFor,
  evidenceAmong,
  markerAmong,
  type RowIndexes,
  rowsByNeedle,
} from "./builder/rows.ts";
import { scriptExit } from "./builder/rpmbuild/tracker.ts";
import { BuilderRun } from "./builder/run.ts";
import { unglue } from "./glued-lines.ts";
import { type Run, RunStack } from "./run-stack.ts";
import type { LineReader, TakeProgress } from "./scanner.ts";

const rowlessNeedles = [...backendNeedles, ...noteNeedles, ...packageLists.flatMap(({ needle }) => needle)];
let sharedNeedles: Needles<RowIndexes> | undefined;

/** Hands each line that matters to the run that printed it, and starts a new run where no open run can have. */
export class LogParser implements LineReader<RowIndexes> {
  /** The kind of log, as told by the first line that only one kind would hold. */
  kind: LogKind | null;
  runs: RunStack;
  readonly #lookback: Lookback;
  readonly #diagnose: Diagnose;

  constructor(lookback: Lookback, diagnose: Diagnose, joinedAs: LogKind | null) {
    this.#diagnose = diagnose;
    this.kind = joinedAs;
    this.#lookback = lookback;
    const first =
      joinedAs === "backend" ? new BackendRun(lookback) : new BuilderRun(lookback, diagnose, joinedAs !== null);
    this.runs = new RunStack(first, lookback);
  }

  get needles(): Needles<RowIndexes> {
    sharedNeedles ??= new Needles([...rowsByNeedle(), ...rowlessNeedles.map((needle) => [needle, []] as const)]);
    return sharedNeedles;
  }

  get hasLog(): boolean {
    return this.kind !== null;
  }

  get wantsEveryLine(): boolean {
    const { top, builders } = this.runs;
    for (const run of builders) if (run.wantsEveryLine) return true;
    return top instanceof BackendRun && top.wantsEveryLine;
  }

  /** Makes a copy that can read further lines without changing the original. */
  copy(): LogParser {
    const copy = new LogParser(this.#lookback, this.#diagnose, this.kind);
    copy.runs = this.runs.copy();
    return copy;
  }

  read(line: LogLine, tags: readonly RowIndexes[], decoded: string, takeProgress: TakeProgress): void {
    if (candidatesFor(tags).markers.length === 0) this.#read(line, tags, decoded, takeProgress);
    else for (const part of unglue(line)) this.#read(part, tags, part === line ? decoded : part.shown, takeProgress);
  }

  readProgress(takeProgress: TakeProgress): void {
    const progress = takeProgress();
    if (progress !== null) for (const run of this.runs.builders) run.showProgress(progress);
  }

  #read(line: LogLine, tags: readonly RowIndexes[], decoded: string, takeProgress: TakeProgress): void {
    const { top } = this.runs;
    for (const run of this.runs.builders) run.follow(line);
    const record = tags.length > 0 ? parseRecordStart(line.shown) : null;
    if (record === null && top instanceof BackendRun) top.continueRecord(decoded);
    const candidates = candidatesFor(tags);
    const marker = markerAmong(candidates, line);
    // + sleep 1d !! Copr timeout => sending INT       <- another thread prints this, so it can be glued to any line
    const isTrace = line.text.startsWith("+ ") && marker?.kind !== "timed-out";
    // Progress belongs to the run and the stage that showed it, so it is taken before a line that can change either.
    if (record !== null || isTrace || marker !== null) this.readProgress(takeProgress);

    if (record !== null) this.#readRecord(record, line);
    else if (isTrace) this.#readTrace(line);
    else {
      if (marker !== null) this.#readMarker(marker);
      else if (top instanceof BuilderRun) top.readOther(line);
      const rows = evidenceAmong(candidates, marker);
      if (rows.length > 0) for (const run of this.runs.builders) run.note(rows, line);
    }
  }

  #readRecord(record: RecordStart, line: LogLine): void {
    const { top } = this.runs;
    const isSameRun = top instanceof BackendRun && !top.isFollowedBy(record);
    const run = isSameRun ? top : this.#open(new BackendRun(this.#lookback), line);
    this.kind ??= "backend";
    run.readRecord(record, line);
    this.#attributeToTop(line);
  }

  #readTrace(line: LogLine): void {
    const { builders, top } = this.runs;
    const host = builders.at(builders.at(-1) === top ? -2 : -1);
    if (host && (top instanceof BackendRun ? top.log.verdict !== null : isHostsTrace(top.state, line))) {
      this.runs.returnTo(host);
    }
    for (const run of this.runs.builders) run.trace(line, run === this.runs.top);
    if (line.text === scriptExit) this.runs.topLine = line.number;
  }

  #readMarker(marker: BuilderMarker): void {
    const { top } = this.runs;
    // A timeout stops a printed log's run and its hosts alike, so all of them read it. If the line was only part of the
    // printed log, that log's next marker removes it from the hosts' evidence.
    if (marker.kind === "timed-out") for (const run of this.runs.builders) run.read(marker);
    else {
      const [run, fit] = this.#bestFit(marker);
      if (run !== undefined) this.#deliverMarker(marker, run, fit >= fitGrades.indexOf("expected"));
      else if (top instanceof BuilderRun || endsBackendLog(top, marker)) {
        if (top instanceof BuilderRun) top.endBefore(marker);
        this.#deliverMarker(marker, this.#open(new BuilderRun(this.#lookback, this.#diagnose), marker.line), true);
      }
    }
    if (!marker.isCommon) this.kind ??= "builder";
  }

  /** Returns the innermost of the runs that the marker fits best, if any, and that fit as an index into `fitGrades`. */
  #bestFit(marker: BuilderMarker): [BuilderRun | undefined, number] {
    let best: [BuilderRun | undefined, number] = [undefined, fitGrades.indexOf("possible")];
    for (const run of this.runs.builders) {
      const fit = fitGrades.indexOf(run.fit(marker));
      if (fit >= best[1]) best = [run, fit];
    }
    return best;
  }

  #deliverMarker(marker: BuilderMarker, run: BuilderRun, isExpected: boolean): void {
    const { top } = this.runs;
    if (run !== top && isExpected) {
      if (top instanceof BuilderRun) run.reclaimFromGuest(top, marker);
      this.runs.returnTo(run);
    }
    run.read(marker);
    if (run !== this.runs.top && !canHost(run.state)) this.runs.returnTo(run);
    if (run === this.runs.top && isExpected) this.#attributeToTop(marker.line);
  }

  #open<Opened extends Run>(run: Opened, line: LogLine): Opened {
    // Text before the first line that only a log would hold is prose, so the run that read it is discarded.
    this.runs.open(run, line.number, this.kind !== null);
    this.runs.hosts.at(-1)?.startGuest(line);
    return run;
  }

  /** Notes that the top run printed everything up to this line, so that its hosts blame none of it. */
  #attributeToTop(line: LogLine): void {
    this.runs.topLine = line.number;
    for (const host of this.runs.hosts) host.skipGuest(line);
  }
}

/**
 * Whether a marker starts a builder log after a `backend.log`. Few do, because a backend record can quote what a
 * command printed on the builder, ssh's warning above all.
 */
function endsBackendLog({ log }: BackendRun, { kind, isCommon }: BuilderMarker): boolean {
  return kind === "task-started" || (log.verdict !== null && kind !== "connected" && !isCommon);
}
