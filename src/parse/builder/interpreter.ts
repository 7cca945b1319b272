import type { Progress } from "../../model/builder-log.ts";
import { Needles } from "../../text/needles.ts";
import { type Echo, echoes } from "../failure/echoes.ts";
import type { StreamedSignature } from "../failure/signature.ts";
import { fits, matches, streamedSignatures } from "../failure/signatures.ts";
import type { Attempt } from "./attempt.ts";
import { DriverTracker } from "./driver.ts";
import type { Line } from "./line.ts";
import { type Fields, type Marker, markers } from "./markers.ts";
import { MockTracker } from "./mock.ts";
import { RpmbuildTracker } from "./rpmbuild.ts";
import type { LineReader } from "./scanner.ts";

type Row = Marker | StreamedSignature | Echo;

/** A needle's tag is its row's place in this list, which is also the order in which rows are tried. */
const rows: readonly Row[] = [...markers, ...streamedSignatures, ...echoes];

let sharedNeedles: Needles<number> | undefined;

/** Hands each line that matters to the tracker of the program that printed it, or to the investigation. */
export class Interpreter implements LineReader<number> {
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

  get needles(): Needles<number> {
    sharedNeedles ??= new Needles(
      rows.flatMap(({ needle }, index) => [needle].flat().map((text) => [text, index] as const)),
    );
    return sharedNeedles;
  }

  get wantsEveryLine(): boolean {
    return this.#attempt.investigation.wantsEveryLine || this.#driver.wantsEveryLine;
  }

  read(line: Line, tags: readonly number[]): void {
    this.#attempt.investigation.follow(line);
    this.#driver.follow(line);
    if (line.text.startsWith("+ ") && !line.text.includes("Copr timeout")) {
      this.#readTrace(line);
      return;
    }
    for (const tag of tags.length > 1 ? [...new Set(tags)].sort((a, b) => a - b) : tags) {
      const row = rows[tag];
      if (row !== undefined && this.#tryRow(row, line)) return;
    }
  }

  readProgress(progress: Progress, lineNumber: number): void {
    if (this.#attempt.showsProgressAt(lineNumber)) this.#attempt.apply({ kind: "progressed", progress });
  }

  #readTrace(line: Line): void {
    const attempt = this.#attempt;
    // The scripts for %doc and %license run and succeed even after rpmbuild has found a fault in %files.
    if (attempt.context.isOver || attempt.stage === "files") return;
    // A shell that still traces shows that the ending before it was only printed by a test.
    if (attempt.hasOmen && !attempt.investigation.isClosed) {
      attempt.context.hasRpmbuildEnded = false;
      attempt.resume(line.number);
    }
    this.#rpmbuild.readTrace(line);
    attempt.investigation.trace(line);
  }

  /** Returns whether the row accounts for the line. */
  #tryRow(row: Row, line: Line): boolean {
    const { investigation, stage } = this.#attempt;
    if ("speaker" in row) return this.#tryMarker(row, line);
    if ("output" in row) {
      if (!matches(row.pattern, line.text)) return false;
      investigation.noteEcho(row, line);
    } else {
      if (!fits(row, line.text, stage)) return false;
      investigation.note(row, line);
      if (row.stages?.[0] === "files") this.#attempt.suspect("likely", line.number);
    }
    return true;
  }

  #tryMarker(row: Marker, line: Line): boolean {
    const match = row.pattern.exec(line.text);
    if (match === null) return false;
    if (!row.isCommon) this.recognizedAt ??= line.number;
    this.#readMarker(row, match.groups ?? {}, line);
    // rpmbuild's list of missing packages is a cause as well as an ending.
    return row.kind !== "dependencies-missing";
  }

  #readMarker(marker: Marker, fields: Fields, line: Line): void {
    if (marker.speaker === "driver") this.#driver.read(marker.kind, fields, line);
    else if (marker.speaker === "mock") this.#mock.read(marker.kind, fields, line);
    else this.#rpmbuild.read(marker.kind, fields, line);
  }
}
