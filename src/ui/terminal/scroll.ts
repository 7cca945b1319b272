/** Rows `top` to `bottom` move up by `shift`, or down where it is negative. */
interface Move {
  readonly top: number;
  readonly bottom: number;
  readonly shift: number;
}

export interface Scroll {
  readonly output: string;
  /** The rows that the terminal shows once `output` has been written. */
  readonly rows: readonly string[];
}

/** Makes the output that scrolls rows to where the next frame has them. Returns `null` if no row has moved. */
export function scrollTowards(shown: readonly string[], next: readonly string[]): Scroll | null {
  const move = bestMove(shown, next);
  if (!move) return null;
  const { top, bottom, shift } = move;
  const isInside = (row: number): boolean => row >= top && row <= bottom;
  const rows = Array.from({ length: Math.max(shown.length, bottom + 1) }, (_, row) => {
    if (!isInside(row)) return shown[row] ?? "";
    return isInside(row + shift) ? (shown[row + shift] ?? "") : "";
  });
  // Deleting and inserting lines works on the Linux console too, which lacks the commands that scroll.
  const change = shift > 0 ? `\x1b[${shift}M` : `\x1b[${-shift}L`;
  return { output: `\x1b[${top + 1};${bottom + 1}r\x1b[${top + 1}H${change}\x1b[r`, rows };
}

/** Finds the move that saves the most text from being sent again. */
function bestMove(shown: readonly string[], next: readonly string[]): Move | null {
  const moves = new Map<number, { first: number; last: number; saved: number }>();
  for (const [row, text] of next.entries()) {
    if (text === "" || text === shown[row]) continue;
    for (let from = shown.indexOf(text); from >= 0; from = shown.indexOf(text, from + 1)) {
      const { first = row, saved = 0 } = moves.get(from - row) ?? {};
      moves.set(from - row, { first, last: row, saved: saved + text.length });
    }
  }
  const [best] = [...moves].sort(([, one], [, other]) => other.saved - one.saved);
  if (!best) return null;
  const [shift, { first, last }] = best;
  return { top: first + Math.min(0, shift), bottom: last + Math.max(0, shift), shift };
}
