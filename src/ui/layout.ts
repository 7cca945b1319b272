import type { StyledLine } from "../text/styled.ts";
import type { Size } from "./terminal/terminal.ts";

/** From this height on, sections are set apart by blank rows. */
const roomyRows = 16;

export function isRoomy({ rows }: Size): boolean {
  return rows >= roomyRows;
}

/** Columns inside the margins. */
export function innerColumns({ columns }: Size): number {
  return Math.max(1, columns - 2);
}

/** Rows between the header and the footer. */
export function bodyRows(size: Size): number {
  return Math.max(1, size.rows - 2);
}

/** Below this height, a list goes without its headings and the line about its selection. */
export function isCramped({ rows }: Size): boolean {
  return rows < 10;
}

/** The part of a list to show, a page at a time. Where it is not the whole, a fourth row is spared to count the rest. */
export function windowAround(selected: number, length: number, rows: number): { first: number; count: number } {
  if (length <= rows) return { first: 0, count: length };
  const count = rows < 4 ? Math.max(1, rows) : rows - 1;
  return { first: Math.min(selected - (selected % count), length - count), count };
}

export interface Section {
  /** Rows that it gets before any section gets more; the lower `rank`, the sooner. */
  readonly least: number;
  readonly most: number;
  readonly rank: number;
  readonly draw: (rows: number) => readonly StyledLine[];
  /** No blank row above it. */
  readonly isAttached?: boolean;
}

export function fixedSection(lines: readonly StyledLine[], rank: number, isAttached = false): Section {
  return {
    least: Math.min(1, lines.length),
    most: lines.length,
    rank,
    isAttached,
    draw: (rows) => lines.slice(0, rows),
  };
}

/** Shares out the rows by rank, and draws the sections in their given order. */
export function arrangeSections(all: readonly Section[], rows: number, withGaps: boolean): StyledLine[] {
  const sections = all.filter(({ most }) => most > 0);
  const hasGap = (section: Section): boolean => withGaps && !section.isAttached;
  const granted = new Map(sections.map((section) => [section, 0]));
  let room = rows;
  for (const limit of ["least", "most"] as const) {
    for (const section of sections.toSorted((a, b) => a.rank - b.rank)) {
      const held = granted.get(section) ?? 0;
      const gap = Number(held === 0 && hasGap(section));
      const extra = Math.min(section[limit] - held, room - gap);
      if (extra <= 0) continue;
      granted.set(section, held + extra);
      room -= extra + gap;
    }
  }
  return [...granted].flatMap(([section, count]) =>
    count === 0 ? [] : [...(hasGap(section) ? [[]] : []), ...section.draw(count)],
  );
}
