import type { LogPages, Matches } from "../../../model/log-pages.ts";
import type { StyledLine } from "../../../text/styled.ts";
import type { Size } from "../../terminal/terminal.ts";
import { isBefore, linesBetween, type Position, type Sequence, Viewport } from "../viewport.ts";
import { messageReach, type PlacedFinding } from "./findings.ts";
import { rowOf } from "./laid-line.ts";
import { LineLayout } from "./line-layout.ts";

/** A line to jump to, and which part of it matters. A `heading` is put at the top of the window. */
export interface Spot {
  readonly line: number;
  readonly of: "heading" | "line" | "match";
}

export interface LogRow extends Position {
  readonly text: StyledLine;
  readonly isInMessage: boolean;
}

/** The settings that decide what the window shows, as of one moment. */
export interface WindowOptions {
  readonly size: Size;
  readonly wraps: boolean;
  readonly matches: Matches | null;
  readonly showsOnlyMatches: boolean;
  readonly findings: readonly PlacedFinding[];
}

/**
 * Tracks which part of a log is in sight. While a large log is being read, that may be its last lines, which are
 * fetched ahead and numbered backwards from -1.
 */
export class LogWindow {
  follows = true;
  /** Columns scrolled off to the left. */
  shift = 0;
  readonly #pages: LogPages;
  readonly #layout: LineLayout;
  #options: WindowOptions;
  #top: Position = { line: 1, part: 0 };

  constructor(pages: LogPages, options: WindowOptions) {
    this.#pages = pages;
    this.#layout = new LineLayout(pages);
    this.#options = options;
  }

  /** The gutter holds the mark, the line number and a space. */
  get gutterColumns(): number {
    return String(this.#pages.status().lineCount).length + 2;
  }

  rows(): LogRow[] {
    return this.#viewport.rowsFrom(this.#top).map(({ line, part }) => {
      const laid = this.#layout.of(line);
      return { line, part, text: rowOf(laid, part), isInMessage: laid.messagePart !== null };
    });
  }

  /** Brings the position up to date with the log and the options. */
  update(options: WindowOptions): void {
    this.#options = options;
    this.#updateLayout();
    const { readingShare, lineCount } = this.#pages.status();
    if (this.#top.line < 0 && !this.#showsFetchedTail) {
      this.#top = { ...this.#top, line: this.numberOf(this.#top.line) ?? Math.max(1, lineCount) };
    }
    if (this.follows) this.#top = this.#viewport.lastTop;
    // A log that is being fetched again must not drag the position along.
    else if (readingShare === null) this.#top = this.#viewport.move(this.#top, 0);
  }

  /** Returns a line's true number, or `null` for a line fetched ahead from the end that the reading has not reached. */
  numberOf(line: number): number | null {
    const { ending } = this.#pages.status();
    return line >= 0 ? line : ending?.firstLine ? ending.firstLine + ending.count + line : null;
  }

  /** Scrolls by a number of rows. An infinite number goes to the start or the end of the log. */
  scroll(rows: number): void {
    if (Number.isFinite(rows)) {
      const viewport = this.#viewport;
      this.#top = viewport.move(this.#top, rows);
      this.follows &&= !isBefore(this.#top, viewport.lastTop);
    } else {
      this.follows = rows > 0;
      this.#top = { line: 1, part: 0 };
    }
  }

  /** Scrolls sideways by half the width, but no further than there is text to see. */
  scrollSideways(direction: 1 | -1): void {
    const widths = this.rows().map(({ line }) => this.#layout.of(line).cut?.width ?? 0);
    if (direction === 1 && Math.max(...widths) <= this.shift + this.#columns) return;
    this.shift = Math.max(0, this.shift + direction * Math.floor(this.#columns / 2));
  }

  show(spot: Spot): void {
    this.follows = false;
    this.#top = { line: spot.line, part: 0 };
    const { cut } = this.#layout.of(spot.line);
    const [start = 0, end = 0] = (spot.of === "match" && cut?.match) || [];
    const isCutOff = cut && cut.width > this.#columns && end >= this.#columns;
    this.shift = isCutOff ? Math.max(0, start - Math.floor(this.#columns / 3)) : 0;
    this.#updateLayout();
    this.#top = this.#viewport.move(this.#top, this.#topRowFor(spot));
  }

  /**
   * The window's top row for a jump, counted from the target line's first row. The line stands a third of the way down,
   * or higher if its message needs the room.
   */
  #topRowFor({ line, of }: Spot): number {
    if (of === "heading") return 0;
    const { rows } = this.#options.size;
    const { matchPart, messagePart, rowStarts } = this.#layout.of(line);
    const usual = -Math.floor(rows / 3);
    if (of === "match") return usual + matchPart;
    if (messagePart === null) return usual;
    const showingItsEnd = rowStarts.length + this.#rowsOfMessageBelow(line) - rows;
    return Math.min(messagePart, Math.max(usual, showingItsEnd));
  }

  get #columns(): number {
    return this.#options.size.columns - this.gutterColumns;
  }

  get #showsFetchedTail(): boolean {
    const { ending, readingShare } = this.#pages.status();
    const isWanted = !this.#options.showsOnlyMatches && (this.follows || this.#top.line < 0);
    return isWanted && ending !== null && readingShare !== null;
  }

  get #viewport(): Viewport {
    return new Viewport(this.#sequence, (line) => this.#layout.of(line).rowStarts.length, this.#options.size.rows);
  }

  get #sequence(): Sequence {
    const { ending, lineCount } = this.#pages.status();
    const { matches, showsOnlyMatches } = this.#options;
    if (ending && this.#showsFetchedTail) return linesBetween(-ending.count, -1);
    return matches && showsOnlyMatches ? matches : linesBetween(1, lineCount);
  }

  #updateLayout(): void {
    const { wraps, matches, findings } = this.#options;
    const { edition } = this.#pages.status();
    if (wraps) this.shift = 0;
    this.#layout.update({ edition, columns: this.#columns, wraps, shift: this.shift, matches, findings });
  }

  /** Counts the rows below a finding's line, up to the last line that continues its message. */
  #rowsOfMessageBelow(line: number): number {
    const nextFinding = this.#options.findings.find((finding) => finding.line > line)?.line ?? Number.POSITIVE_INFINITY;
    const length = Math.min(messageReach, nextFinding - line - 1, this.#pages.status().lineCount - line);
    const below = Array.from({ length }, (_, index) => this.#layout.of(line + 1 + index));
    const ofMessage = below.slice(0, below.findLastIndex(({ messagePart }) => messagePart !== null) + 1);
    return ofMessage.reduce((sum, { rowStarts }) => sum + rowStarts.length, 0);
  }
}
