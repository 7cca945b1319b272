import { stripEscapes } from "../../text/sanitize.ts";
import { widthOf } from "../../text/width.ts";

/** A style code, or one character with the marks that combine with it. */
const token = /\x1b\[[\d;]*m|.[\p{Mn}\p{Me}\p{Cf}]*/gsu;

const reset = "\x1b[m";
const isStyle = (text: string): boolean => text.startsWith("\x1b");
/** Styles do not nest in our rows, so after any of these none is open. */
const closesStyle = (text: string): boolean => /^\x1b\[(?:22|27|39)m$/.test(text);

/** The output that turns one frame into the next. A ticking clock costs a few bytes, not its whole row. */
export function diffFrames(shown: readonly string[], next: readonly string[]): string {
  let output = "";
  for (let row = 0; row < Math.max(shown.length, next.length); row++) {
    if (shown[row] !== next[row]) output += diffRow(row, shown[row] ?? "", next[row] ?? "");
  }
  return output;
}

function diffRow(row: number, shown: string, next: string): string {
  const [before, after] = [shown.match(token) ?? [], next.match(token) ?? []];
  let start = 0;
  while (start < after.length && before[start] === after[start]) start++;
  let kept = 0;
  while (kept < Math.min(before.length, after.length) - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;

  const prefix = after.slice(0, start);
  const column = widthOf(stripEscapes(prefix.join("")));
  const move = `\x1b[${row + 1};${column + 1}H`;
  const styles = prefix
    .slice(prefix.findLastIndex(closesStyle) + 1)
    .filter(isStyle)
    .join("");
  const [removed, added] = [before.slice(start, before.length - kept), after.slice(start, after.length - kept)];
  const fitsInPlace = ![...removed, ...added].some(isStyle) && widthOf(removed.join("")) === widthOf(added.join(""));
  // Erasing comes first: after a full row the cursor rests on its last cell, which erasing would take too.
  return fitsInPlace
    ? `${move}${styles}${added.join("")}${reset}`
    : `${move}\x1b[K${styles}${after.slice(start).join("")}${reset}`;
}
