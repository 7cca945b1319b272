import { widthOf } from "../../text/width.ts";
import type { Column } from "../state/columns.ts";
import { rowStartColumns } from "./chroot-rows.ts";

/** A note narrower than this says nothing, so the architectures shrink to one letter to make room for it. */
const usefulNoteColumns = 18;
/** Names are usually cut to this width, so that one very long name does not take the room of every note. */
const usualNameColumns = 36;
/** The column of names is at least this wide, as the corner above it has text of its own. */
const leastNameColumns = 10;
const ampleNoteColumns = 40;

export interface PlacedColumn extends Column {
  readonly label: string;
  /** The width of the column, including the gap after it. */
  readonly width: number;
  /** Whether this is the first column of its release on the screen. */
  readonly opensRelease: boolean;
}

/** Where the parts of a grid row go. The layout does not depend on the state of any build, so it holds still. */
export interface GridLayout {
  readonly nameColumns: number;
  readonly placed: readonly PlacedColumn[];
  readonly cellColumns: number;
  readonly noteColumns: number;
  readonly usesLetters: boolean;
  /** `before` and `after` count the chroots that are scrolled off to the left and to the right. */
  readonly before: number;
  readonly after: number;
}

/**
 * Fits the grid to the screen. As room runs out, the architectures shrink to letters, then the notes give way, and then
 * the chroots scroll sideways.
 */
export function layOutGrid(
  columns: readonly Column[],
  longestName: number,
  selected: string | null,
  screenColumns: number,
): GridLayout {
  const free = screenColumns - rowStartColumns - 1;
  const widthWithNames = widthOfAll(place(columns, "short"));
  const widthWithLetters = widthOfAll(place(columns, "letter"));
  const usual = Math.min(usualNameColumns, Math.max(Math.floor(free / 2), free - widthWithLetters));
  const nameColumns = Math.min(
    Math.max(leastNameColumns, longestName),
    Math.max(usual, free - widthWithNames - ampleNoteColumns),
  );
  const room = free - nameColumns;
  const usesLetters = widthWithNames + usefulNoteColumns > room;
  const label = usesLetters ? "letter" : "short";
  const pageRoom = widthWithLetters > room && room >= 3 * usefulNoteColumns ? room - usefulNoteColumns : room;

  const index = columns.findIndex(({ name }) => name === selected);
  let [first, end] = [0, 0];
  do {
    first = end++;
    while (end < columns.length && widthOfAll(place(columns.slice(first, end + 1), label)) <= pageRoom + 1) end++;
  } while (end <= index);

  const placed = place(columns.slice(first, end), label);
  const cellColumns = Math.min(widthOfAll(placed), room + 1);
  const after = Math.max(0, columns.length - end);
  return { nameColumns, placed, cellColumns, noteColumns: room - cellColumns, usesLetters, before: first, after };
}

/** The chroot whose symbol is at this column of a row, or just before it. */
export function chrootAt({ nameColumns, placed }: GridLayout, column: number): string | undefined {
  let end = nameColumns + rowStartColumns;
  if (column < end) return undefined;
  return placed.find(({ width }) => {
    end += width;
    return column < end;
  })?.name;
}

/** Sizes the columns. A release's last column is widened until the release's name fits above its columns. */
function place(columns: readonly Column[], labelName: "short" | "letter"): PlacedColumn[] {
  let used = 0;
  return columns.map((column, index) => {
    const label = column[labelName];
    const opensRelease = columns[index - 1]?.release !== column.release;
    const closesRelease = columns[index + 1]?.release !== column.release;
    if (opensRelease) used = 0;
    const own = widthOf(label) + 1;
    const width = closesRelease ? Math.max(own + 1, widthOf(column.release) + 1 - used) : own;
    used += width;
    return { ...column, label, width, opensRelease };
  });
}

function widthOfAll(placed: readonly PlacedColumn[]): number {
  return placed.reduce((sum, { width }) => sum + width, 0);
}
