import { truncate, widthOf } from "./width.ts";

/** Meanings rather than colours. None of them is ever the only sign of anything. */
export type Tone = "good" | "bad" | "warn" | "active" | "dim" | "strong" | "marked";

export interface Span {
  readonly text: string;
  readonly tone?: Tone;
}

export type StyledLine = readonly Span[];

export function span(text: string, tone?: Tone): Span {
  return { text, tone };
}

export function textOf(line: StyledLine): string {
  return line.map(({ text }) => text).join("");
}

export function lineWidth(line: StyledLine): number {
  return widthOf(textOf(line));
}

export function fitLine(line: StyledLine, columns: number): StyledLine {
  if (lineWidth(line) <= columns) return line;
  const fitted: Span[] = [];
  let room = columns;
  for (const { text, tone } of line) {
    const width = widthOf(text);
    if (width >= room) return [...fitted, span(truncate(`${text}…`, room), tone)];
    fitted.push(span(text, tone));
    room -= width;
  }
  return fitted;
}

/** The first of the choices that fits, or else the last. */
export function firstFitting(columns: number, ...choices: StyledLine[]): StyledLine {
  return choices.find((line) => lineWidth(line) <= columns) ?? choices.at(-1) ?? [];
}

/** `right` keeps its place at the edge, and `left` gives way. */
export function spread(left: StyledLine, right: StyledLine, columns: number): StyledLine {
  if (lineWidth(right) === 0) return left;
  const fitted = fitLine(left, columns - lineWidth(right) - 2);
  return [...fitted, span(" ".repeat(Math.max(1, columns - lineWidth(fitted) - lineWidth(right)))), ...right];
}

export function joinLines(parts: readonly StyledLine[], separator: Span): StyledLine {
  return parts.filter((part) => part.length > 0).flatMap((part, index) => (index === 0 ? part : [separator, ...part]));
}

/** Lays items side by side, starting a new row where the next would not fit. */
export function flow(items: readonly StyledLine[], separator: Span, columns: number): StyledLine[] {
  const rows: StyledLine[] = [];
  for (const item of items) {
    const joined = [...(rows.at(-1) ?? []), separator, ...item];
    if (rows.length > 0 && lineWidth(joined) <= columns) rows[rows.length - 1] = joined;
    else rows.push(item);
  }
  return rows;
}
