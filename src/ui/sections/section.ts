import { flow, type StyledLine, span, textOf } from "../../text/styled.ts";
import { padEnd, widthOf, wrapWords } from "../../text/width.ts";
import { ranks, type SectionName } from "./ranks.ts";

/** A part of a pane that can do with fewer rows. */
export interface Section {
  readonly name: SectionName;
  /** Rows that it gets before any section gets more. */
  readonly least: number;
  /** Rows beyond these wait until every section has enough. Without it, no number short of `most` is. */
  readonly enough?: number;
  readonly most: number;
  readonly draw: (rows: number) => readonly StyledLine[];
  /** It has no use for a number of rows between `least` and `most`. */
  readonly isIndivisible?: boolean;
  /** No blank row above it. */
  readonly isAttached?: boolean;
}

/** It shows as many of its first lines as it has rows for. */
export function linesSection(name: SectionName, lines: readonly StyledLine[], more?: Partial<Section>): Section {
  return { name, least: 1, most: lines.length, draw: (rows) => lines.slice(0, rows), ...more };
}

const labelColumns = 9;
/** From this width on, labels have a column of their own. */
const labelledColumns = 60;

export function hasLabelColumn(columns: number): boolean {
  return columns >= labelledColumns;
}

/** The columns that `labelled` leaves for the text. Where they are few, a label takes only its own. */
export function besideLabel(label: string, columns: number): number {
  return columns - (hasLabelColumn(columns) ? labelColumns : label.length + 2);
}

/** The lines, with the label before the first. */
export function labelled(label: string, lines: readonly StyledLine[], columns: number): StyledLine[] {
  const width = columns - besideLabel(label, columns);
  const shown = hasLabelColumn(columns) ? label : `${label}:`;
  return lines.map((line, row) => [span(padEnd(row === 0 ? shown : "", width), "dim"), ...line]);
}

/** Wrapped text in at most `rows` rows, the last of which goes on to be cut at the edge. */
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

/** Commands, broken so that a shell still reads them when they are selected with the mouse. */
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
