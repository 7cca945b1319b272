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

/** Below this height, a list goes without its headings. */
export function isCramped({ rows }: Size): boolean {
  return rows < 10;
}

/** There is room for two boxes side by side. */
export function isWide(size: Size): boolean {
  return size.columns >= 140 && isRoomy(size);
}

/** How many items of a list are in sight. Where that is not all, a fourth row is spared to count the rest. */
export function countShown(length: number, rows: number): number {
  if (length <= rows) return length;
  return rows < 4 ? Math.max(1, rows) : rows - 1;
}

/** The first of them: `top`, unless that would leave the selection out of sight or rows empty. */
export function firstShown(selected: number, length: number, count: number, top: number): number {
  return Math.max(0, selected - count + 1, Math.min(top, selected, length - count));
}
