import { isDeepStrictEqual } from "node:util";
import type { Finding } from "../../model/cause.ts";
import type { Failure } from "../../model/failure.ts";
import type { Direction, LogPages, PagesStatus } from "../../model/log-pages.ts";
import { oneLine } from "../../text/sanitize.ts";
import { type Command, movementOf } from "../keys.ts";
import { bodyRows } from "../layout.ts";
import type { Size } from "../terminal/terminal.ts";
import { type Draft, newDraft, typeIntoDraft, withText } from "./log/draft.ts";
import { type PlacedFinding, placeFindings } from "./log/findings.ts";
import { LogWindow, type Spot, type WindowOptions } from "./log/log-window.ts";
import { matchBeyond, queryOf, type Search } from "./log/search.ts";

/** A place that the viewer is to jump to, as soon as the reading or the search has come that far. */
type Jump =
  | { readonly kind: "cause" }
  | { readonly kind: "spot"; readonly spot: Spot }
  | { readonly kind: "match"; readonly from: number; readonly direction: Direction };

/** The state of the log viewer, and its commands. */
export class Viewer {
  readonly window: LogWindow;
  wraps = false;
  showsOnlyMatches = false;
  draft: Draft | null = null;
  search: Search | null = null;
  findings: readonly PlacedFinding[] = [];
  /** The line of the last jump. */
  markedLine: number | null = null;
  notice: string | null = null;

  readonly #pages: LogPages;
  readonly #knownFailure: () => Failure | null;
  readonly #onChange: () => void;
  #size: Size;
  /** The jump that is still to be made. Until the user moves, the viewer goes to the cause as soon as there is one. */
  #pendingJump: Jump | null = { kind: "cause" };
  /** The target of the last jump. Until the user scrolls, that jump is made again whenever the window changes. */
  #heldSpot: Spot | null = null;
  /** The findings as they were reported, with the cause first. */
  #reportedFindings: readonly Finding[] = [];
  #visitedFinding: PlacedFinding | undefined;

  constructor(pages: LogPages, size: Size, knownFailure: () => Failure | null, onChange: () => void) {
    this.#pages = pages;
    this.#size = { columns: size.columns, rows: bodyRows(size) };
    this.#knownFailure = knownFailure;
    this.#onChange = onChange;
    this.window = new LogWindow(pages, this.#windowOptions);
    pages.subscribe(onChange);
  }

  get status(): PagesStatus {
    return this.#pages.status();
  }

  get isTyping(): boolean {
    return this.draft !== null;
  }

  /** The finding that the user last jumped to, or else the cause. */
  get finding(): PlacedFinding | undefined {
    return this.findings.find((finding) => finding === this.#visitedFinding) ?? this.#cause;
  }

  /** The line that the user is at: the last one while following, else the marked one if in sight, else the top one. */
  get currentLine(): number {
    const rows = this.window.rows();
    if (this.window.follows) return rows.at(-1)?.line ?? 0;
    return (rows.find(({ line }) => line === this.markedLine) ?? rows[0])?.line ?? 0;
  }

  /** Sizes the viewer from the terminal's size, as an estimate until the page has measured its pane. */
  resize(size: Size): void {
    this.#setSize({ columns: size.columns, rows: bodyRows(size) });
  }

  /** Sets the viewer's height to the rows that Ink has given the pane. */
  readonly fit = (rows: number): void => {
    if (rows === this.#size.rows) return;
    this.#setSize({ ...this.#size, rows });
    this.#onChange();
  };

  /** Brings the position up to date with the log, the search and the window. */
  settle(): void {
    const { readingShare, findings } = this.status;
    const reported = this.#knownFailure()?.findings ?? (readingShare === null ? findings : []);
    if (!isDeepStrictEqual(reported, this.#reportedFindings))
      [this.#reportedFindings, this.findings] = [reported, placeFindings(reported)];
    const stuckAt = this.search?.matches.stuckAt;
    if (stuckAt) {
      this.#endSearch();
      this.notice = `Too slow on line ${stuckAt}: try a simpler expression.`;
    }
    this.window.update(this.#windowOptions);
    this.#advanceJump();
  }

  run(command: Command): void {
    this.notice = null;
    const movement = movementOf(command, Math.max(1, this.#size.rows - 1));
    if (movement === undefined) this.#commands[command]?.();
    else this.#handWindowToUser().scroll(movement);
  }

  /** Types one more key into the draft. */
  type(key: string): void {
    const { draft } = this;
    if (!draft) return;
    this.draft = key === "enter" ? this.#submit(draft) : typeIntoDraft(draft, key);
    if (key === "esc" && draft.purpose !== "line" && draft.text === "") this.#endSearch();
  }

  /** Adds pasted text to the draft. Without a draft, a paste does nothing. */
  paste(text: string): void {
    this.draft &&= withText(this.draft, this.draft.text + oneLine(text));
  }

  close(): void {
    this.#pages.close();
  }

  readonly #commands: Partial<Record<Command, () => void>> = {
    left: () => this.#handWindowToUser().scrollSideways(-1),
    right: () => this.#handWindowToUser().scrollSideways(1),
    follow: () => {
      this.#handWindowToUser().follows = !this.window.follows;
    },
    wrap: () => {
      this.#holdMark();
      this.wraps = !this.wraps;
    },
    search: () => this.#startDraft("search", false),
    regex: () => this.#startDraft("search", true),
    "go-to": () => this.#startDraft("line", false),
    "matches-only": () => {
      if (this.search?.matches.ordinalOf(this.currentLine)) this.#holdMark();
      else this.#heldSpot = null;
      if (this.search) this.showsOnlyMatches = !this.showsOnlyMatches;
      else this.#startDraft("filter", false);
    },
    "next-match": () => this.#seekMatch(1),
    "previous-match": () => this.#seekMatch(-1),
    "next-stage": () => this.#seekStage(1),
    "previous-stage": () => this.#seekStage(-1),
    "next-finding": () => this.#seekFinding(1),
    "previous-finding": () => this.#seekFinding(-1),
    cause: () => {
      this.#pendingJump = { kind: "cause" };
      if (!this.#cause && this.status.readingShare === null) this.notice = "No cause is known in this log.";
    },
  };

  get #cause(): PlacedFinding | undefined {
    return this.findings.find(({ line }) => line === this.#reportedFindings[0]?.line);
  }

  get #windowOptions(): WindowOptions {
    const { wraps, showsOnlyMatches, findings } = this;
    return { size: this.#size, wraps, showsOnlyMatches, findings, matches: this.search?.matches ?? null };
  }

  #setSize(size: Size): void {
    this.#size = size;
    if (this.#heldSpot) this.#pendingJump ??= { kind: "spot", spot: this.#heldSpot };
  }

  /** Cancels all automatic jumps, and returns the window for the user to move. */
  #handWindowToUser(): LogWindow {
    this.#pendingJump = null;
    this.#heldSpot = null;
    return this.window;
  }

  /** Keeps the marked line in sight through a change of the rows around it. */
  #holdMark(): void {
    const line = this.currentLine;
    if (line !== this.markedLine || this.window.follows) return;
    this.#goTo(line, this.search?.matches.ordinalOf(line) ? "match" : "line");
  }

  #startDraft(purpose: Draft["purpose"], isRegex: boolean): void {
    this.draft = newDraft(purpose, isRegex);
  }

  /** Carries out a draft. Returns the draft with a complaint if it must be corrected, and else `null`. */
  #submit(draft: Draft): Draft | null {
    const { purpose, text, isRegex } = draft;
    if (purpose === "line") {
      if (text !== "") this.#goTo(Math.max(1, Number(text)), "line");
    } else if (text === "") this.#seekMatch(1);
    else {
      const query = queryOf(text, isRegex);
      if (typeof query === "string") return { ...draft, complaint: query };
      const from = (this.window.rows()[0]?.line ?? 1) - 1;
      this.search = { text, isRegex, matches: this.#pages.search(query) };
      this.showsOnlyMatches ||= purpose === "filter";
      this.#heldSpot = null;
      this.#pendingJump = { kind: "match", from: this.showsOnlyMatches ? 0 : from, direction: 1 };
    }
    return null;
  }

  #endSearch(): void {
    this.#pages.endSearch();
    this.search = null;
    this.showsOnlyMatches = false;
    if (this.#pendingJump?.kind === "match") this.#pendingJump = null;
  }

  #goTo(line: number, of: Spot["of"]): void {
    this.#pendingJump = { kind: "spot", spot: { line, of } };
  }

  /**
   * The line beyond which to look for a match or a finding. It is the marked line if the user is at it, and else lies
   * just outside the window, so that what is in sight is found.
   */
  #startOf(direction: Direction): number {
    const line = this.currentLine;
    if (line === this.markedLine) return line;
    return (this.window.rows().at(direction === 1 ? 0 : -1)?.line ?? line) - direction;
  }

  #seekMatch(direction: Direction): void {
    if (this.search) this.#pendingJump = { kind: "match", from: this.#startOf(direction), direction };
    else this.notice = "Press / to search.";
  }

  #seekStage(direction: Direction): void {
    const top = this.window.follows ? this.window.rows()[0]?.line : undefined;
    const from = this.window.numberOf(top ?? this.currentLine) ?? Number.POSITIVE_INFINITY;
    const stage = nearest(this.status.stages, from, direction);
    if (stage) this.#goTo(stage.line, "heading");
    else this.notice = `No ${direction === 1 ? "later" : "earlier"} stage.`;
  }

  #seekFinding(direction: Direction): void {
    const { findings } = this;
    const from = this.window.numberOf(this.#startOf(direction)) ?? Number.POSITIVE_INFINITY;
    const finding = nearest(findings, from, direction) ?? findings.at(direction === 1 ? 0 : -1);
    if (finding) this.#goTo(finding.line, "line");
    if (!finding) this.notice = "No finding is known in this log.";
    else if (finding.line === from) this.notice = "There is no other finding.";
  }

  #advanceJump(): void {
    const { status } = this;
    const cause = this.#pendingJump?.kind === "cause" && this.#cause;
    if (cause && cause.line <= status.lineCount) this.#goTo(cause.line, "line");
    if (this.#pendingJump?.kind === "match" && this.search) {
      const { direction } = this.#pendingJump;
      const from = this.window.numberOf(this.#pendingJump.from);
      const line = from === null ? undefined : matchBeyond(from, direction, this.search.matches, status);
      if (line === null) this.#pendingJump = null;
      else if (line !== undefined) this.#goTo(line, "match");
    }
    if (this.#pendingJump?.kind !== "spot") return;
    const { spot } = this.#pendingJump;
    const isRead = status.readingShare === null;
    if (spot.line <= status.lineCount || isRead) this.#show({ ...spot, line: Math.min(spot.line, status.lineCount) });
    // The jump is repeated until the log is read, as the lines below its target may be still to come.
    if (isRead) this.#pendingJump = null;
  }

  #show(spot: Spot): void {
    if (spot.line === 0) return;
    this.showsOnlyMatches &&= this.search?.matches.ordinalOf(spot.line) !== null;
    this.window.update(this.#windowOptions);
    this.window.show(spot);
    this.markedLine = spot.line;
    this.#heldSpot = spot;
    this.#visitedFinding = this.findings.find(({ line }) => line === spot.line) ?? this.#visitedFinding;
  }
}

function nearest<Place extends { readonly line: number }>(
  places: readonly Place[],
  from: number,
  direction: Direction,
): Place | undefined {
  return direction === 1 ? places.find(({ line }) => line > from) : places.findLast(({ line }) => line < from);
}
