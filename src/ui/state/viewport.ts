import type { LogPages } from "../../model/log-pages.ts";
import { expandTabs, takeColumns, wrapColumns } from "../../text/width.ts";

/** One row of the screen: a line of the log, or one part of a wrapped line. */
export interface Position {
  readonly line: number;
  readonly part: number;
}

export interface LogRow extends Position {
  readonly text: string;
}

/** The geometry of a log in a window: which rows it has, and how to move among them. */
export class Viewport {
  readonly #pages: LogPages;
  columns = 80;
  rows = 24;
  wraps = false;
  /** Columns scrolled off to the left, while lines are not wrapped. */
  shift = 0;

  constructor(pages: LogPages) {
    this.#pages = pages;
  }

  get lineCount(): number {
    return this.#pages.status().lineCount;
  }

  /** The top row when the end of the log is at the bottom. */
  get lastTop(): Position {
    const line = Math.max(1, this.lineCount);
    return this.#walk({ line, part: this.#partsOf(line).length - 1 }, 1 - this.rows);
  }

  move(from: Position, rows: number): Position {
    const last = this.lastTop;
    if (!Number.isFinite(rows)) return rows > 0 ? last : { line: 1, part: 0 };
    const to = this.#walk(from, rows);
    return isBefore(to, last) ? to : last;
  }

  rowsFrom(top: Position): LogRow[] {
    const rows: LogRow[] = [];
    for (let line = top.line; line <= this.lineCount && rows.length < this.rows; line++) {
      const parts = this.#partsOf(line).map((text, part) => ({ line, part, text }));
      rows.push(
        ...parts.slice(line === top.line ? Math.min(top.part, parts.length - 1) : 0).slice(0, this.rows - rows.length),
      );
    }
    return rows;
  }

  #partsOf(line: number): string[] {
    const text = expandTabs(this.#pages.line(line));
    if (this.wraps) return wrapColumns(text, this.columns);
    return [takeColumns(text.slice(takeColumns(text, this.shift).length), this.columns + 2)];
  }

  #walk(from: Position, rows: number): Position {
    let { line } = from;
    let part = from.part + rows;
    while (part < 0 && line > 1) part += this.#partsOf(--line).length;
    while (line < this.lineCount && part >= this.#partsOf(line).length) part -= this.#partsOf(line++).length;
    return { line, part: Math.max(0, part) };
  }
}

export function isBefore(one: Position, other: Position): boolean {
  return one.line < other.line || (one.line === other.line && one.part < other.part);
}
