import { setTimeout as sleep } from "node:timers/promises";
import type { LogPages, PagesStatus } from "../../model/log-pages.ts";
import type { Failure } from "../../model/verdict.ts";
import type { LogRole } from "../../model/vocabulary.ts";
import { oneLine } from "../../text/sanitize.ts";
import { expandTabs, widthOf } from "../../text/width.ts";
import { type Command, movementOf } from "../keys.ts";
import { bodyRows } from "../layout.ts";
import type { Size } from "../terminal/terminal.ts";
import { patternOf, typeInto } from "./typing.ts";
import { isBefore, type LogRow, type Position, Viewport } from "./viewport.ts";

/** The state of the log viewer, and its commands. */
export class Viewer {
  readonly role: LogRole;
  follows = true;
  /** The search being typed. */
  draft: string | null = null;
  pattern: RegExp | null = null;
  /** The line of the last jump. */
  markedLine: number | null = null;
  notice: string | null = null;

  readonly #pages: LogPages;
  readonly #viewport: Viewport;
  readonly #knownFailure: () => Failure | null;
  readonly #onChange: () => void;
  #size: Size;
  #top: Position = { line: 1, part: 0 };
  /** Until the user moves, the viewer goes to the cause as soon as there is one. */
  #seeksCause = true;
  #search: AbortController | null = null;

  constructor(pages: LogPages, role: LogRole, size: Size, knownFailure: () => Failure | null, onChange: () => void) {
    this.role = role;
    this.#pages = pages;
    this.#viewport = new Viewport(pages);
    this.#size = size;
    this.#knownFailure = knownFailure;
    this.#onChange = onChange;
    pages.subscribe(onChange);
  }

  get status(): PagesStatus {
    return this.#pages.status();
  }

  get isTyping(): boolean {
    return this.draft !== null;
  }

  get wraps(): boolean {
    return this.#viewport.wraps;
  }

  get causeLine(): number | null {
    return this.#knownFailure()?.line ?? (this.status.readingShare === null ? this.status.causeLine : null);
  }

  /** The mark, the line number and a space. */
  get gutterColumns(): number {
    return String(this.status.lineCount).length + 2;
  }

  rows(): LogRow[] {
    return this.#viewport.rowsFrom(this.#top);
  }

  resize(size: Size): void {
    this.#size = size;
  }

  /** Brings the position up to date with the log and the window. */
  settle(): void {
    const viewport = this.#viewport;
    viewport.rows = bodyRows(this.#size);
    viewport.columns = this.#size.columns - this.gutterColumns;
    const { causeLine } = this;
    if (this.#seeksCause && causeLine !== null && causeLine <= this.status.lineCount) this.#jumpTo(causeLine);
    if (this.status.readingShare === null) this.#seeksCause &&= causeLine === null;
    // A log that is being fetched again must not drag the position along.
    if (this.follows) this.#top = viewport.lastTop;
    else if (this.status.readingShare === null) this.#top = viewport.move(this.#top, 0);
  }

  run(command: Command): void {
    this.notice = null;
    const viewport = this.#viewport;
    const movement = movementOf(command, Math.max(1, viewport.rows - 1));
    if (command !== "wrap" && command !== "search") this.#seeksCause = command === "cause";
    if (movement !== undefined) {
      this.#top = viewport.move(this.#top, movement);
      this.follows = movement === Number.POSITIVE_INFINITY || (this.follows && !isBefore(this.#top, viewport.lastTop));
    } else if (command === "left" || command === "right") {
      viewport.shift = Math.max(0, viewport.shift + (command === "left" ? -1 : 1) * Math.floor(viewport.columns / 2));
    } else if (command === "follow") this.follows = !this.follows;
    else if (command === "wrap") this.#toggleWrap();
    else if (command === "search") this.draft = "";
    else if (command === "next-match") this.#find(1);
    else if (command === "previous-match") this.#find(-1);
    else if (command === "next-stage") this.#jumpToStage(1);
    else if (command === "previous-stage") this.#jumpToStage(-1);
    else if (command === "cause" && this.causeLine === null) this.notice = "No cause is known in this log.";
  }

  /** One more key of the search. */
  type(key: string): void {
    const draft = this.draft ?? "";
    this.draft = key === "enter" ? null : typeInto(draft, key);
    if (key !== "enter") return;
    this.#seeksCause = false;
    if (draft !== "") this.pattern = patternOf(draft);
    this.#find(1, draft !== "");
  }

  /** A paste is part of what is being typed, or nothing. */
  paste(text: string): void {
    if (this.draft !== null) this.draft += oneLine(text);
  }

  close(): void {
    this.#search?.abort();
    this.#pages.close();
  }

  #toggleWrap(): void {
    const marked = this.#markInView();
    this.#viewport.wraps = !this.wraps;
    this.#viewport.shift = 0;
    this.#top = { line: this.#top.line, part: 0 };
    if (marked !== null && !this.follows) this.#jumpTo(marked);
  }

  #markInView(): number | null {
    return this.rows().some(({ line }) => line === this.markedLine) ? this.markedLine : null;
  }

  async #find(direction: 1 | -1, isNew = false): Promise<void> {
    const { pattern } = this;
    this.notice = pattern ? "Searching…" : "Press / to search.";
    if (!pattern) return;
    this.#search?.abort();
    this.#search = new AbortController();
    const { signal } = this.#search;
    const marked = isNew ? null : this.#markInView();
    const start = marked === null ? this.#top.line : marked + direction;
    let line = await this.#pages.search(pattern, start, direction, signal);
    // What is not in the part fetched so far may be in the rest.
    while (line === null && this.status.readingShare !== null && !signal.aborted) {
      const searched = this.status.lineCount;
      while (this.status.readingShare !== null && !signal.aborted) await sleep(50);
      line = await this.#pages.search(pattern, searched, 1, signal);
    }
    if (signal.aborted) return;
    this.notice = line === null ? "Not found." : (line - start) * direction < 0 ? "The search went round." : null;
    if (line !== null) this.#showMatch(line, pattern);
    this.#onChange();
  }

  #showMatch(line: number, pattern: RegExp): void {
    const viewport = this.#viewport;
    const text = expandTabs(this.#pages.line(line));
    const column = widthOf(text.slice(0, Math.max(0, text.search(pattern))));
    const part = viewport.wraps ? Math.floor(column / viewport.columns) : 0;
    this.#jumpTo(line, part);
    if (!viewport.wraps && column > viewport.columns * 0.75) viewport.shift = column - Math.floor(viewport.columns / 3);
  }

  #jumpToStage(direction: 1 | -1): void {
    const from = this.#markInView() ?? this.#top.line;
    const { stages } = this.status;
    const stage = direction === 1 ? stages.find(({ line }) => line > from) : stages.findLast(({ line }) => line < from);
    if (stage) this.#jumpTo(stage.line, 0, 0);
    else this.notice = `No ${direction === 1 ? "later" : "earlier"} stage.`;
  }

  #jumpTo(line: number, part = 0, rowsAbove = Math.floor(this.#viewport.rows / 3)): void {
    this.follows = false;
    this.markedLine = line;
    this.#viewport.shift = 0;
    this.#top = this.#viewport.move({ line, part }, -rowsAbove);
  }
}
