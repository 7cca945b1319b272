import { type StyledLine, span } from "../../text/styled.ts";
import { padEnd, wrapWords } from "../../text/width.ts";

export const labelWidth = 10;

export function labelled(label: string, lines: readonly StyledLine[]): StyledLine[] {
  return lines.map((line, index) => [span(padEnd(index === 0 ? label : "", labelWidth), "dim"), ...line]);
}

/** Paths, URLs and commands are never cut or wrapped, so that they can be copied. */
export function field(label: string, ...values: readonly (string | null | undefined | false)[]): StyledLine[] {
  return labelled(
    label,
    values.flatMap((value) => (value ? [[span(value)]] : [])),
  );
}

export function prose(label: string, text: string, columns: number): StyledLine[] {
  return field(label, ...wrapWords(text, columns - labelWidth));
}

export function indented(lines: readonly StyledLine[]): StyledLine[] {
  return lines.map((line) => (line.length > 0 ? [span("  "), ...line] : line));
}

export function andMore(count: number): StyledLine[] {
  return count > 0 ? [[span(`… and ${count} more`, "dim")]] : [];
}
