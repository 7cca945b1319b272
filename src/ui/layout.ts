import type { Size } from "./terminal/terminal.ts";

/** From this height on, sections are set apart by blank rows. */
const roomyRows = 16;

export function isRoomy({ rows }: Size): boolean {
  return rows >= roomyRows;
}

/** The width of the screen without its two margins. */
export function innerColumns({ columns }: Size): number {
  return Math.max(1, columns - 2);
}

/** The number of rows between the header and the footer. */
export function bodyRows(size: Size): number {
  return Math.max(1, size.rows - 2);
}

/** Whether the screen is so short that a list goes without its headings. */
export function isCramped({ rows }: Size): boolean {
  return rows < 10;
}

/** Whether the screen has room for two boxes side by side. */
export function isWide(size: Size): boolean {
  return size.columns >= 140 && isRoomy(size);
}

/**
 * How many items of a list are in sight. If not all fit and there are at least four rows, the last row is kept for a
 * count of the rest.
 */
export function countShown(length: number, rows: number): number {
  if (length <= rows) return length;
  return rows < 4 ? Math.max(1, rows) : rows - 1;
}

/** The index of the first item in sight: `top`, unless that would hide the selection or leave rows empty. */
export function firstShown(selected: number, length: number, count: number, top: number): number {
  return Math.max(0, selected - count + 1, Math.min(top, selected, length - count));
}
