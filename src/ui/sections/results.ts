import type { Chroot } from "../../model/snapshot.ts";
import type { Failure } from "../../model/verdict.ts";
import { excerptOf, headlineOf } from "../../report/causes.ts";
import { signedRows } from "../../report/rows.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { expandTabs, takeColumns, wrapWords } from "../../text/width.ts";
import { fixedSection, type Section } from "../layout.ts";

/** The cause in one row at the least; with more room its kind, the next step and the excerpt. */
export function failureSections(failure: Failure, columns: number): Section[] {
  const summary = wrapWords(failure.summary, columns).map((text): StyledLine => [span(text, "strong")]);
  const nextStep = wrapWords(`Next: ${failure.nextStep}`, columns).map((text): StyledLine => [span(text)]);
  return [
    fixedSection([headlineOf(failure)], 2),
    {
      least: 1,
      most: summary.length,
      rank: 0,
      isAttached: true,
      draw: (rows) => (rows === 1 ? [[span(failure.summary, "strong")]] : summary.slice(0, rows)),
    },
    { least: 0, most: failure.excerpt.length, rank: 7, draw: (rows) => excerptOf(failure, rows) },
    { ...fixedSection(nextStep, 6), least: 0 },
  ];
}

/** The packages signed so far. Where not all fit, the latest are shown. */
export function signedSection({ signed }: Chroot, columns: number, mostRows: number): Section {
  const draw = (rows: number): StyledLine[] => {
    const title = span(`Signed ${signed.length}`, "good");
    if (rows === 1)
      return [
        [
          title,
          span(
            `  ${signed
              .slice(-10)
              .map(({ name }) => name)
              .reverse()
              .join(", ")}`,
            "dim",
          ),
        ],
      ];
    const shown = signed.slice(1 - rows);
    const note = span(shown.length < signed.length ? `, the last ${shown.length}:` : "", "dim");
    return [[title, note], ...signedRows(shown, columns - 2).map((line) => [span("  "), ...line])];
  };
  return { least: 1, most: signed.length === 0 ? 0 : Math.min(signed.length + 1, mostRows), rank: 4, draw };
}

export function tailSection(lines: readonly string[], columns: number): Section {
  const draw = (rows: number): StyledLine[] =>
    lines.slice(-rows).map((line) => [span("│ ", "dim"), span(expandTabs(takeColumns(line, columns)), "dim")]);
  return { least: 1, most: lines.length, rank: 9, draw };
}
