import type { Direction } from "../../model/log-pages.ts";

/** One row of the screen: a line of the log, or one part of a wrapped line. */
export interface Position {
  readonly line: number;
  readonly part: number;
}

/** The lines of a log that are shown, which may be only some of them, such as the matches of a search. */
export interface Sequence {
  /** Returns the nearest shown line after or before any line number, or `null` if there is none. */
  step(line: number, direction: Direction): number | null;
}

export function linesBetween(first: number, last: number): Sequence {
  return {
    step(line, direction) {
      const next = direction === 1 ? Math.max(first, line + 1) : Math.min(last, line - 1);
      return next >= first && next <= last ? next : null;
    },
  };
}

/** The geometry of a log in a window: which rows it has, and how to move among them. */
export class Viewport {
  readonly #lines: Sequence;
  readonly #rowCountOf: (line: number) => number;
  readonly #rows: number;

  constructor(lines: Sequence, rowCountOf: (line: number) => number, rows: number) {
    this.#lines = lines;
    this.#rowCountOf = rowCountOf;
    this.#rows = rows;
  }

  /** The top row when the end of the log is at the bottom. */
  get lastTop(): Position {
    const line = this.#lines.step(Number.POSITIVE_INFINITY, -1);
    if (line === null) return { line: 1, part: 0 };
    return this.#walk({ line, part: this.#rowCountOf(line) - 1 }, 1 - this.#rows);
  }

  /** Moves a position by a number of rows. From a line that is not shown, the move starts at the next line that is. */
  move(from: Position, rows: number): Position {
    const line = this.#lines.step(from.line - 1, 1);
    if (line === null) return this.lastTop;
    const part = line === from.line ? Math.min(from.part, this.#rowCountOf(line) - 1) : 0;
    const to = this.#walk({ line, part }, rows);
    return this.rowsFrom(to).length < this.#rows ? this.lastTop : to;
  }

  rowsFrom(top: Position): Position[] {
    const rows: Position[] = [];
    let line = this.#lines.step(top.line - 1, 1);
    for (let part = top.part; line !== null && rows.length < this.#rows; part++) {
      if (part < this.#rowCountOf(line)) rows.push({ line, part });
      else [line, part] = [this.#lines.step(line, 1), -1];
    }
    return rows;
  }

  #walk(from: Position, rows: number): Position {
    let { line } = from;
    let part = from.part + rows;
    while (part < 0 || part >= this.#rowCountOf(line)) {
      const next = this.#lines.step(line, part < 0 ? -1 : 1);
      if (next === null) return { line, part: part < 0 ? 0 : this.#rowCountOf(line) - 1 };
      part += part < 0 ? this.#rowCountOf(next) : -this.#rowCountOf(line);
      line = next;
    }
    return { line, part };
  }
}

export function isBefore(one: Position, other: Position): boolean {
  return one.line < other.line || (one.line === other.line && one.part < other.part);
}
