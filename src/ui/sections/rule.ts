import { fitLine, lineWidth, type StyledLine, span } from "../../text/styled.ts";

/** Draws a horizontal rule, as in `─ title ───────── note ─`. */
export function rule(title: StyledLine, note: StyledLine, columns: number): StyledLine {
  const padded = (line: StyledLine): StyledLine => (line.length > 0 ? [span(" "), ...line, span(" ")] : []);
  const start = padded(fitLine(title, columns - 4));
  const end = lineWidth(start) + lineWidth(note) + 5 <= columns ? padded(note) : [];
  const filling = "─".repeat(Math.max(0, columns - lineWidth(start) - lineWidth(end) - 2));
  return [span("─", "dim"), ...start, span(filling, "dim"), ...end, span("─", "dim")];
}
