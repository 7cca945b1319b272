import { lineWidth, type StyledLine, span, type Tone } from "../../text/styled.ts";

const maxBarColumns = 30;
const minBarColumns = 5;
const noteColumns = 18;

export function bar(share: number, columns: number, tone: Tone = "active"): StyledLine {
  const filled = Math.floor(Math.max(0, Math.min(1, share)) * columns);
  return [span("█".repeat(filled), tone), span("░".repeat(columns - filled), "dim")];
}

/** Whether a gauge's label has room for a few words more. */
export function hasLongLabels(columns: number): boolean {
  return columns >= 70;
}

export interface Gauge {
  readonly label: StyledLine;
  readonly share: number;
  readonly tone?: Tone;
  readonly note: StyledLine;
}

/**
 * Draws a label, a bar and a note. All bars of a screen start in one column, and stay there while their labels change.
 * A narrow screen has no bars.
 */
export function gaugeRow({ label, share, tone, note }: Gauge, columns: number): StyledLine {
  const labelColumns = Math.max(lineWidth(label) + 1, hasLongLabels(columns) ? 36 : 25);
  const barColumns = Math.min(maxBarColumns, columns - labelColumns - noteColumns);
  if (barColumns < minBarColumns) return [...label, span("  "), ...note];
  const padding = span(" ".repeat(labelColumns - lineWidth(label)));
  return [...label, padding, ...bar(share, barColumns, tone), span("  "), ...note];
}
