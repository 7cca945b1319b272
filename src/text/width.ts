import { eastAsianWidth } from "get-east-asian-width";

const printableAscii = /^[ -~]*$/;
const zeroWidth = /[\p{Mn}\p{Me}\p{Cf}]/u;

function widthOfCharacter(character: string): number {
  const codePoint = character.codePointAt(0) ?? 0;
  if (codePoint < 0x300) return 1;
  return zeroWidth.test(character) ? 0 : eastAsianWidth(codePoint);
}

/** Returns the width in terminal columns, counted by code point as `wcwidth` and tmux do. */
export function widthOf(text: string): number {
  if (printableAscii.test(text)) return text.length;
  let width = 0;
  for (const character of text) width += widthOfCharacter(character);
  return width;
}

/** The longest start of `text` that fits. */
export function takeColumns(text: string, columns: number): string {
  let width = 0;
  let length = 0;
  for (const character of text) {
    width += widthOfCharacter(character);
    if (width > columns) break;
    length += character.length;
  }
  return text.slice(0, length);
}

/** The longest end of `text` that fits. */
export function takeLastColumns(text: string, columns: number): string {
  return [...takeColumns([...text].reverse().join(""), columns)].reverse().join("");
}

export function truncate(text: string, columns: number): string {
  if (takeColumns(text, columns).length === text.length) return text;
  return columns < 1 ? "" : `${takeColumns(text, columns - 1)}…`;
}

/** Cuts the middle, for names that differ at their ends, as chroots do. */
export function truncateMiddle(text: string, columns: number): string {
  if (widthOf(text) <= columns) return text;
  const end = takeLastColumns(text, Math.ceil(columns * 0.6));
  return truncate(text, columns - widthOf(end)) + end;
}

export function padEnd(text: string, columns: number): string {
  return text + " ".repeat(Math.max(0, columns - widthOf(text)));
}

export function widest(texts: readonly string[]): number {
  return texts.reduce((width, text) => Math.max(width, widthOf(text)), 0);
}

/** Breaks text into rows at the last column, as a terminal does. Always gives at least one row. */
export function wrapColumns(text: string, columns: number): string[] {
  const rows: string[] = [];
  let rest = text;
  do {
    const row = takeColumns(rest, Math.max(2, columns));
    rows.push(row);
    rest = rest.slice(row.length);
  } while (rest !== "");
  return rows;
}

/** Breaks text into rows, at spaces where it can. */
export function wrapWords(text: string, columns: number): string[] {
  const rows: string[] = [];
  for (const word of text.split(" ")) {
    const joined = `${rows.at(-1)} ${word}`;
    if (rows.length > 0 && widthOf(joined) <= columns) rows[rows.length - 1] = joined;
    else rows.push(...wrapColumns(word, columns));
  }
  return rows;
}

/**
 * Replaces tabs with spaces, for a tab stop every eight columns. `startColumn` is where on its line the text starts.
 */
export function expandTabs(text: string, startColumn = 0): string {
  if (!text.includes("\t")) return text;
  let column = startColumn;
  return text.replace(/([^\t]*)(\t+|$)/g, (_, before: string, tabs: string) => {
    column += widthOf(before);
    const spaces = tabs ? 8 * tabs.length - (column % 8) : 0;
    column += spaces;
    return before + " ".repeat(spaces);
  });
}
