import { stripEscapes } from "../../text/sanitize.ts";
import { widthOf } from "../../text/width.ts";
import { scrollTowards } from "./scroll.ts";

/** Matches a style code, either end of a link, or one character with the marks that combine with it. */
const token = /\x1b\[[\d;]*m|\x1b\]8;[^\x07\x1b]*(?:\x07|\x1b\\)|.[\p{Mn}\p{Me}\p{Cf}]*/gsu;

const reset = "\x1b[m";
const linkEnd = "\x1b]8;;\x07";
const isStyle = (text: string): boolean => text.startsWith("\x1b");

/** Each code that closes styles, with the codes that it closes. */
const closers: readonly (readonly [closer: RegExp, closed: RegExp])[] = [
  [/^\x1b\[0?m/, /^\x1b\[/],
  [/^\x1b\[22m/, /^\x1b\[[12]m/],
  [/^\x1b\[24m/, /^\x1b\[4m/],
  [/^\x1b\[27m/, /^\x1b\[7m/],
  [/^\x1b\[39m/, /^\x1b\[[39]\d/],
  [/^\x1b\]8;;[\x07\x1b]/, /^\x1b\]/],
];

/**
 * The output that turns one frame into the next. A ticking clock costs a few bytes, not its whole row, and a log
 * that has scrolled costs its new lines.
 */
export function diffFrames(shown: readonly string[], next: readonly string[]): string {
  const inPlace = diffRows(shown, next);
  const scroll = scrollTowards(shown, next);
  const scrolled = scroll ? scroll.output + diffRows(scroll.rows, next) : inPlace;
  return scrolled.length < inPlace.length ? scrolled : inPlace;
}

function diffRows(shown: readonly string[], next: readonly string[]): string {
  let output = "";
  for (let row = 0; row < Math.max(shown.length, next.length); row++) {
    const [before = "", after = ""] = [shown[row], next[row]];
    if (before !== after) output += diffRow(row, before, after);
  }
  return output;
}

function diffRow(row: number, shown: string, next: string): string {
  const [before, after] = [shown.match(token) ?? [], next.match(token) ?? []];
  let start = 0;
  while (start < after.length && before[start] === after[start]) start++;
  let sameAtEnd = 0;
  while (
    sameAtEnd < Math.min(before.length, after.length) - start &&
    before.at(-1 - sameAtEnd) === after.at(-1 - sameAtEnd)
  )
    sameAtEnd++;

  const prefix = after.slice(0, start);
  const column = widthOf(stripEscapes(prefix.join("")));
  const move = `\x1b[${row + 1};${column + 1}H`;
  const styles = stylesOpenAfter(prefix).join("");
  const [removed, added] = [
    before.slice(start, before.length - sameAtEnd),
    after.slice(start, after.length - sameAtEnd),
  ];
  const fitsInPlace = ![...removed, ...added].some(isStyle) && widthOf(removed.join("")) === widthOf(added.join(""));
  // Erasing comes first: after a full row the cursor rests on its last cell, which erasing would take too.
  return fitsInPlace
    ? `${move}${styles}${added.join("")}${styles.includes("\x1b]") ? linkEnd : ""}${reset}`
    : `${move}\x1b[K${styles}${after.slice(start).join("")}${reset}`;
}

function stylesOpenAfter(tokens: readonly string[]): string[] {
  let open: string[] = [];
  for (const code of tokens.filter(isStyle)) {
    const closed = closers.find(([closer]) => closer.test(code))?.[1];
    open = closed ? open.filter((style) => !closed.test(style)) : [...open, code];
  }
  return open;
}
