/*
 * Bundled in place of `@alcalzone/ansi-tokenize`, with which Ink turns text into cells and back for every frame.
 * That package copes with any escape and runs `Intl.Segmenter` on every character, at some 70 ms for a frame of
 * 200x50. Our rows hold nothing but sanitized text and styles that do not nest.
 */

interface Cell {
  readonly value: string;
  readonly styles: readonly string[];
}

/** A style code, or one character with the marks that combine with it. */
const token = /\x1b\[[\d;]*m|.[\p{Mn}\p{Me}\p{Cf}]*/gsu;
export const reset = "\x1b[m";
const closingCodes = new Set(["\x1b[22m", "\x1b[27m", "\x1b[39m"]);

export function isStyle(text: string): boolean {
  return text.startsWith("\x1b");
}

export function tokenize(line: string): string[] {
  return line.match(token) ?? [];
}

export function styledCharsFromTokens(tokens: readonly string[]): Cell[] {
  const cells: Cell[] = [];
  let styles: readonly string[] = [];
  for (const value of tokens) {
    if (isStyle(value)) styles = closingCodes.has(value) ? [] : [...styles, value];
    else cells.push({ value, styles });
  }
  return cells;
}

export function styledCharsToString(cells: readonly Cell[]): string {
  let line = "";
  let open: readonly string[] = [];
  for (const { value, styles } of cells) {
    if (styles !== open && open.length > 0) line += reset;
    if (styles !== open && styles.length > 0) line += styles.join("");
    open = styles;
    line += value;
  }
  return open.length > 0 ? line + reset : line;
}
