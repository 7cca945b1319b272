import { isDeepStrictEqual } from "node:util";
import type { Finding } from "../../model/cause.ts";
import type { Failure } from "../../model/failure.ts";
import type { Direction, LogPages, PagesStatus } from "../../model/log-pages.ts";
import type { LogRole } from "../../model/vocabulary.ts";
import { oneLine } from "../../text/sanitize.ts";
import { type Command, movementOf } from "../keys.ts";
import { bodyRows } from "../layout.ts";
import type { Size } from "../terminal/terminal.ts";
import { type Draft, newDraft, typeIntoDraft, withText } from "./log/draft.ts";
import { type PlacedFinding, placeFindings } from "./log/findings.ts";
import { LogWindow, type Spot, type WindowOptions } from "./log/log-window.ts";
import { matchBeyond, queryOf, type Search } from "./log/search.ts";

/** Where the viewer is to go, as soon as the reading or the search has come that far. */
type Aim =
  | { readonly kind: "cause" }
  | { readonly kind: "spot"; readonly spot: Spot }
  | { readonly kind: "match"; readonly from: number; readonly direction: Direction };

/** The state of the log viewer, and its commands. */
export class Viewer {
  readonly role: LogRole;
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
  /** Until the user moves, the viewer goes to the cause as soon as there is one. */
  #aim: Aim | null = { kind: "cause" };
  /** Until the user scrolls, the last jump is made again whenever the window changes. */
  #held: Spot | null = null;
  /** The cause first. */
  #told: readonly Finding[] = [];
  #visitedFinding: PlacedFinding | undefined;

  constructor(pages: LogPages, role: LogRole, size: Size, knownFailure: () => Failure | null, onChange: () => void) {
    this.role = role;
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

  /** The one that was last gone to, or else the cause. */
  get finding(): PlacedFinding | undefined {
    return this.findings.find((finding) => finding === this.#visitedFinding) ?? this.#cause;
  }

  /** The line that the user is at: the marked one if it is in sight. */
  get currentLine(): number {
    const rows = this.window.rows();
    if (this.window.follows) return rows.at(-1)?.line ?? 0;
    return (rows.find(({ line }) => line === this.markedLine) ?? rows[0])?.line ?? 0;
  }

  /** Takes the terminal's size, until the page has measured its pane. */
  resize(size: Size): void {
    this.#setSize({ columns: size.columns, rows: bodyRows(size) });
  }

  /** Takes the rows that Ink has given the pane. */
  readonly fit = (rows: number): void => {
    if (rows === this.#size.rows) return;
    this.#setSize({ ...this.#size, rows });
    this.#onChange();
  };

  /** Brings the position up to date with the log, the search and the window. */
  settle(): void {
    const { readingShare, findings } = this.status;
    const told = this.#knownFailure()?.findings ?? (readingShare === null ? findings : []);
    if (!isDeepStrictEqual(told, this.#told)) [this.#told, this.findings] = [told, placeFindings(told)];
    const stuckAt = this.search?.matches.stuckAt;
    if (stuckAt) {
      this.#endSearch();
      this.notice = `Too slow on line ${stuckAt}: try a simpler expression.`;
    }
    this.window.update(this.#windowOptions);
    this.#pursueAim();
  }

  run(command: Command): void {
    this.notice = null;
    const movement = movementOf(command, Math.max(1, this.#size.rows - 1));
    if (movement === undefined) this.#commands[command]?.();
    else this.#letGo().scroll(movement);
  }

  /** One more key of the draft. */
  type(key: string): void {
    const { draft } = this;
    if (!draft) return;
    this.draft = key === "enter" ? this.#submit(draft) : typeIntoDraft(draft, key);
    if (key === "esc" && draft.purpose !== "line" && draft.text === "") this.#endSearch();
  }

  /** A paste is part of what is being typed, or nothing. */
  paste(text: string): void {
    this.draft &&= withText(this.draft, this.draft.text + oneLine(text));
  }

  close(): void {
    this.#pages.close();
  }

  readonly #commands: Partial<Record<Command, () => void>> = {
    left: () => this.#letGo().scrollSideways(-1),
    right: () => this.#letGo().scrollSideways(1),
    follow: () => {
      this.#letGo().follows = !this.window.follows;
    },
    wrap: () => {
      this.#holdMark();
      this.wraps = !this.wraps;
    },
    search: () => this.#ask("search", false),
    regex: () => this.#ask("search", true),
    "go-to": () => this.#ask("line", false),
    "matches-only": () => {
      if (this.search?.matches.ordinalOf(this.currentLine)) this.#holdMark();
      else this.#held = null;
      if (this.search) this.showsOnlyMatches = !this.showsOnlyMatches;
      else this.#ask("filter", false);
    },
    "next-match": () => this.#seekMatch(1),
    "previous-match": () => this.#seekMatch(-1),
    "next-stage": () => this.#seekStage(1),
    "previous-stage": () => this.#seekStage(-1),
    "next-finding": () => this.#seekFinding(1),
    "previous-finding": () => this.#seekFinding(-1),
    cause: () => {
      this.#aim = { kind: "cause" };
      if (!this.#cause && this.status.readingShare === null) this.notice = "No cause is known in this log.";
    },
  };

  get #cause(): PlacedFinding | undefined {
    return this.findings.find(({ line }) => line === this.#told[0]?.line);
  }

  get #windowOptions(): WindowOptions {
    const { wraps, showsOnlyMatches, findings } = this;
    return { size: this.#size, wraps, showsOnlyMatches, findings, matches: this.search?.matches ?? null };
  }

  #setSize(size: Size): void {
    this.#size = size;
    if (this.#held) this.#aim ??= { kind: "spot", spot: this.#held };
  }

  /** The user moves the window, and nothing else is to. */
  #letGo(): LogWindow {
    this.#aim = null;
    this.#held = null;
    return this.window;
  }

  /** Keeps the marked line in sight through a change of the rows around it. */
  #holdMark(): void {
    const line = this.currentLine;
    if (line !== this.markedLine || this.window.follows) return;
    this.#goTo(line, this.search?.matches.ordinalOf(line) ? "match" : "line");
  }

  #ask(purpose: Draft["purpose"], isRegex: boolean): void {
    this.draft = newDraft(purpose, isRegex);
  }

  /** Returns what is left to type in. */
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
      this.#held = null;
      this.#aim = { kind: "match", from: this.showsOnlyMatches ? 0 : from, direction: 1 };
    }
    return null;
  }

  #endSearch(): void {
    this.#pages.endSearch();
    this.search = null;
    this.showsOnlyMatches = false;
    if (this.#aim?.kind === "match") this.#aim = null;
  }

  #goTo(line: number, of: Spot["of"]): void {
    this.#aim = { kind: "spot", spot: { line, of } };
  }

  /** The line beyond which to look, so that what is in sight is found unless it is the marked line itself. */
  #startOf(direction: Direction): number {
    const line = this.currentLine;
    if (line === this.markedLine) return line;
    return (this.window.rows().at(direction === 1 ? 0 : -1)?.line ?? line) - direction;
  }

  #seekMatch(direction: Direction): void {
    if (this.search) this.#aim = { kind: "match", from: this.#startOf(direction), direction };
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

  #pursueAim(): void {
    const { status } = this;
    const cause = this.#aim?.kind === "cause" && this.#cause;
    if (cause && cause.line <= status.lineCount) this.#goTo(cause.line, "line");
    if (this.#aim?.kind === "match" && this.search) {
      const { direction } = this.#aim;
      const from = this.window.numberOf(this.#aim.from);
      const line = from === null ? undefined : matchBeyond(from, direction, this.search.matches, status);
      if (line === null) this.#aim = null;
      else if (line !== undefined) this.#goTo(line, "match");
    }
    if (this.#aim?.kind !== "spot") return;
    const { spot } = this.#aim;
    const isRead = status.readingShare === null;
    if (spot.line <= status.lineCount || isRead) this.#show({ ...spot, line: Math.min(spot.line, status.lineCount) });
    // The lines below it may be still to come.
    if (isRead) this.#aim = null;
  }

  #show(spot: Spot): void {
    if (spot.line === 0) return;
    this.showsOnlyMatches &&= this.search?.matches.ordinalOf(spot.line) !== null;
    this.window.update(this.#windowOptions);
    this.window.show(spot);
    this.markedLine = spot.line;
    this.#held = spot;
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
