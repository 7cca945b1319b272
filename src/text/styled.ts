import { truncate, widthOf } from "./width.ts";

/** What a piece of text means, rather than its colour. A tone is never the only sign of that meaning. */
export type Tone = "good" | "bad" | "warn" | "active" | "dim" | "strong" | "marked";

export interface Span {
  readonly text: string;
  readonly tone?: Tone;
  /** Where the text leads, in a terminal that knows links. */
  readonly link?: string;
  /** The key that a click on the text stands for. */
  readonly key?: string;
}

export type StyledLine = readonly Span[];

export function span(text: string, tone?: Tone): Span {
  return { text, tone };
}

export function linked(text: string, address: string | null | undefined, tone?: Tone): Span {
  return { text, tone, link: webUrlOf(address) ?? undefined };
}

/**
 * Returns an address in the form that may be linked or opened, or else `null`. That form is an http(s) URL in printable
 * ASCII, which cannot end an escape sequence.
 */
export function webUrlOf(address: string | null | undefined): string | null {
  const href = address && URL.canParse(address) ? new URL(address).href : "";
  return /^https?:\/\/[!-~]{1,2000}$/.test(href) ? href : null;
}

export function isSameLine(one: StyledLine, other: StyledLine): boolean {
  const isSame = ({ text, tone, link }: Span, index: number): boolean =>
    text === other[index]?.text && tone === other[index].tone && link === other[index].link;
  return one === other || (one.length === other.length && one.every(isSame));
}

export function spanAt(line: StyledLine, column: number): Span | undefined {
  let end = 0;
  return line.find(({ text }) => {
    end += widthOf(text);
    return column < end;
  });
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
  for (const part of line) {
    const width = widthOf(part.text);
    if (width >= room) return [...fitted, { ...part, text: truncate(`${part.text}…`, room) }];
    fitted.push(part);
    room -= width;
  }
  return fitted;
}

/** The first of the choices that fits, or else the last. */
export function firstFitting(columns: number, ...choices: StyledLine[]): StyledLine {
  return choices.find((line) => lineWidth(line) <= columns) ?? choices.at(-1) ?? [];
}

/** Puts `left` and `right` at the two edges of a line. If both do not fit, `left` is cut. */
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
