import { type Echo, echoes } from "../../diagnose/signatures/echoes.ts";
import type { StreamedSignature } from "../../diagnose/signatures/signature.ts";
import { fits, matches, streamedSignatures } from "../../diagnose/signatures/table.ts";
import type { Progress } from "../../model/builder-log.ts";
import type { LogLine } from "../../text/log-line.ts";
import { Needles } from "../../text/needles.ts";
import type { Attempt } from "./attempt.ts";
import { DriverTracker } from "./driver.ts";
import type { Fields } from "./markers/row.ts";
import { type Marker, markers } from "./markers.ts";
import { MockTracker } from "./mock.ts";
import { RpmbuildTracker } from "./rpmbuild.ts";
import type { LineReader } from "./scanner.ts";

type Row = Marker | StreamedSignature | Echo;

/** In the order in which they are tried. */
const rows: readonly Row[] = [...markers, ...streamedSignatures, ...echoes];

/** The places in `rows` of those that have one needle, in rising order. */
type RowIndexes = readonly number[];

let sharedNeedles: Needles<RowIndexes> | undefined;

/** Hands each line that matters to the tracker of the program that printed it, or to the evidence. */
export class Interpreter implements LineReader<RowIndexes> {
  recognizedAt: number | null = null;
  readonly #attempt: Attempt;
  readonly #driver: DriverTracker;
  readonly #mock: MockTracker;
  readonly #rpmbuild: RpmbuildTracker;

  constructor(attempt: Attempt, isJoinedLive: boolean) {
    this.#attempt = attempt;
    this.#driver = new DriverTracker(attempt);
    this.#mock = new MockTracker(attempt);
    this.#rpmbuild = new RpmbuildTracker(attempt, isJoinedLive);
  }

  get needles(): Needles<RowIndexes> {
    sharedNeedles ??= new Needles(indexByNeedle());
    return sharedNeedles;
  }

  get wantsEveryLine(): boolean {
    return this.#attempt.evidence.wantsEveryLine || this.#driver.wantsEveryLine;
  }

  read(line: LogLine, tags: readonly RowIndexes[]): void {
    this.#attempt.evidence.follow(line);
    this.#driver.follow(line);
    if (line.text.startsWith("+ ") && !line.text.includes("Copr timeout")) {
      this.#readTrace(line);
      return;
    }
    for (const index of merge(tags)) {
      const row = rows[index];
      if (row !== undefined && this.#tryRow(row, line)) return;
    }
  }

  readProgress(progress: Progress, lineNumber: number): void {
    if (this.#attempt.showsProgressAt(lineNumber)) this.#attempt.apply({ kind: "progressed", progress });
  }

  #readTrace(line: LogLine): void {
    const attempt = this.#attempt;
    // The scripts for %doc and %license run and succeed even after rpmbuild has found a fault in %files.
    if (attempt.context.isOver || attempt.stage === "files") return;
    // A shell that still traces shows that the ending before it was only printed by a test.
    if (attempt.hasOmen && !attempt.evidence.isClosed) {
      attempt.context.hasRpmbuildEnded = false;
      attempt.resume(line.number);
    }
    this.#rpmbuild.readTrace(line);
    attempt.evidence.trace(line);
  }

  /** Returns whether the row accounts for the line. */
  #tryRow(row: Row, line: LogLine): boolean {
    if ("speaker" in row) return this.#tryMarker(row, line);
    return "output" in row ? this.#tryEcho(row, line) : this.#trySignature(row, line);
  }

  #tryEcho(echo: Echo, line: LogLine): boolean {
    if (!matches(echo.pattern, line.text)) return false;
    this.#attempt.evidence.noteEcho(echo, line);
    return true;
  }

  #trySignature(signature: StreamedSignature, line: LogLine): boolean {
    const attempt = this.#attempt;
    if (!fits(signature, line.text, attempt.stage)) return false;
    attempt.evidence.note(signature, line);
    // A fault in %files is the last that rpmbuild says before its summary, which a pasted log may lack.
    if (signature.stages?.[0] === "files") attempt.suspect("likely", line.number);
    // A row that waits for the next line may turn out not to fit.
    return signature.next === undefined;
  }

  #tryMarker(row: Marker, line: LogLine): boolean {
    const match = row.pattern.exec(line.text);
    if (match === null) return false;
    if (!row.isCommon) this.recognizedAt ??= line.number;
    this.#readMarker(row, match.groups ?? {}, line);
    // rpmbuild's list of missing packages is a cause as well as an ending.
    return row.kind !== "dependencies-missing";
  }

  #readMarker(marker: Marker, fields: Fields, line: LogLine): void {
    if (marker.speaker === "driver") this.#driver.read(marker.kind, fields, line);
    else if (marker.speaker === "mock") this.#mock.read(marker.kind, fields, line);
    else this.#rpmbuild.read(marker.kind, fields, line);
  }
}

function indexByNeedle(): Map<string, RowIndexes> {
  const indexes = new Map<string, RowIndexes>();
  for (const [index, { needle }] of rows.entries()) {
    for (const text of typeof needle === "string" ? [needle] : needle) {
      indexes.set(text, [...(indexes.get(text) ?? []), index]);
    }
  }
  return indexes;
}

function merge(lists: readonly RowIndexes[]): RowIndexes {
  if (lists.length <= 1) return lists[0] ?? [];
  const indexes = new Set<number>();
  for (const list of lists) for (const index of list) indexes.add(index);
  return [...indexes].sort((a, b) => a - b);
}
