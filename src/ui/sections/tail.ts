import { rememberEach, rememberLast } from "../../model/remember.ts";
import type { Tail } from "../../model/store.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { takeColumns } from "../../text/width.ts";
import { paint } from "../state/log/paint.ts";
import { condense } from "./condense.ts";
import type { Section } from "./section.ts";

/** Draws the last `rows` lines of a log. All the given lines are compared to decide how to condense the long ones. */
export function drawTail(lines: readonly string[], rows: number, columns: number, isBoxed: boolean): StyledLine[] {
  return drawerOf(lines)(rows, columns, isBoxed);
}

/** The drawn tail is cached, as a quiet log hands out the same lines every second. */
const drawerOf = rememberEach((lines: readonly string[]) =>
  rememberLast((rows: number, columns: number, isBoxed: boolean) =>
    condense(lines, isBoxed ? columns : columns - 2)
      .slice(-rows)
      .map((line) => paint(takeColumns(line, columns + 1), { tone: undefined, matches: [], shortensPaths: false }))
      // The tail is marked by a bar on its left, except in a box, whose border is there already.
      .map((line) => (isBoxed ? line : [span("│ ", "dim"), ...line])),
  ),
);

export interface TailSetting {
  readonly tail: Tail;
  readonly columns: number;
  readonly isBoxed: boolean;
}

export function tailSection({ tail: { lines }, columns, isBoxed }: TailSetting): Section {
  return {
    name: "tail",
    least: 1,
    most: lines.length,
    draw: (rows) => drawTail(lines, rows, columns, isBoxed),
  };
}

/**
 * Shows the end of the lost attempt's log, in at most `mostRows`. The section stays for the whole of the new attempt.
 */
export function lostSection({ tail: { lost }, columns, isBoxed }: TailSetting, mostRows: number): Section {
  const title = [span("The lost attempt's log ended with:", "warn")];
  const most = lost.length === 0 || mostRows < 2 ? 0 : Math.min(lost.length + 1, mostRows);
  const draw = (rows: number): StyledLine[] =>
    rows === 1
      ? drawTail(lost, 1, columns, isBoxed).map((line) => [span("Lost at: ", "warn"), ...line])
      : [title, ...drawTail(lost, rows - 1, columns, isBoxed)];
  return { name: "lost", least: 0, most, draw };
}
