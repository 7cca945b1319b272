import { flow, type StyledLine, span, textOf } from "../../text/styled.ts";
import { padEnd, widthOf, wrapWords } from "../../text/width.ts";
import { ranks, type SectionName } from "./ranks.ts";

/** A part of a pane that can be drawn in fewer rows when room is short. */
export interface Section {
  readonly name: SectionName;
  /** The rows that this section gets before any section gets more than its own `least`. */
  readonly least: number;
  /** The section gets more rows than this only once every section has enough. The default is `most`. */
  readonly enough?: number;
  readonly most: number;
  readonly draw: (rows: number) => readonly StyledLine[];
  /** Whether the section has no use for a number of rows between `least` and `most`. */
  readonly isIndivisible?: boolean;
  /** Whether the section follows the one above it with no blank row between. */
  readonly isAttached?: boolean;
}

/** Makes a section that shows as many of its first lines as it has rows for. */
export function linesSection(name: SectionName, lines: readonly StyledLine[], more?: Partial<Section>): Section {
  return { name, least: 1, most: lines.length, draw: (rows) => lines.slice(0, rows), ...more };
}

const labelColumns = 9;
/** From this width on, labels have a column of their own. */
const labelledColumns = 60;

export function hasLabelColumn(columns: number): boolean {
  return columns >= labelledColumns;
}

/** The width that `labelled` leaves for the text. In a narrow pane, a label takes only the columns that it needs. */
export function besideLabel(label: string, columns: number): number {
  return columns - (hasLabelColumn(columns) ? labelColumns : label.length + 2);
}

/** Puts a label before the first line, and indents the other lines to match. */
export function labelled(label: string, lines: readonly StyledLine[], columns: number): StyledLine[] {
  const width = columns - besideLabel(label, columns);
  const shown = hasLabelColumn(columns) ? label : `${label}:`;
  return lines.map((line, row) => [span(padEnd(row === 0 ? shown : "", width), "dim"), ...line]);
}

/** Wraps text into at most `rows` rows. The last row takes all the rest, and is cut at the edge when it is drawn. */
export function wrapped(text: string, columns: number, rows = Number.POSITIVE_INFINITY): string[] {
  const lines = wrapWords(text, columns);
  return lines.length <= rows ? lines : [...lines.slice(0, rows - 1), lines.slice(rows - 1).join(" ")];
}

export function proseSection(
  name: SectionName,
  label: string,
  text: string,
  columns: number,
  more?: Partial<Section>,
): Section {
  const room = besideLabel(label, columns);
  const draw = (rows: number): StyledLine[] =>
    labelled(
      label,
      wrapped(text, room, rows).map((line) => [span(line)]),
      columns,
    );
  return { name, least: 1, most: text === "" ? 0 : wrapped(text, room).length, draw, ...more };
}

/** Wraps commands with backslashes, so that a shell still reads them when they are copied with the mouse. */
export function wrapCommands(commands: readonly string[], columns: number): string[] {
  return commands.flatMap((command) => {
    if (command.startsWith("#") || widthOf(command) <= columns) return [command];
    const words = command.split(" ").map((word) => [span(word)]);
    const lines = flow(words, span(" "), columns - 4).map(textOf);
    return lines.map((line, row) => `${row > 0 ? "  " : ""}${line}${row < lines.length - 1 ? " \\" : ""}`);
  });
}

export interface Share {
  readonly section: Section;
  readonly count: number;
  readonly hasGap: boolean;
}

/** Shares out the rows by rank. The sections keep their order, and those that get none are left out. */
export function shareRows(all: readonly Section[], rows: number, withGaps: boolean): Share[] {
  const shares = all
    .filter(({ most }) => most > 0)
    .map((section, index) => ({ section, count: 0, hasGap: withGaps && index > 0 && !section.isAttached }));
  const byRank = shares.toSorted((a, b) => ranks.indexOf(a.section.name) - ranks.indexOf(b.section.name));
  let room = rows;
  for (const limit of ["least", "enough", "most"] as const) {
    for (const share of byRank) {
      const gap = Number(share.count === 0 && share.hasGap);
      const { most, [limit]: wanted = most, isIndivisible } = share.section;
      const extra = Math.min(Math.min(wanted, most) - share.count, room - gap);
      if (extra <= 0 || (isIndivisible && limit !== "least" && share.count + extra < most)) continue;
      share.count += extra;
      room -= extra + gap;
    }
  }
  return shares.filter(({ count }) => count > 0);
}
