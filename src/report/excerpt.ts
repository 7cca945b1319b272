import { type StyledLine, span } from "../text/styled.ts";
import { expandTabs } from "../text/width.ts";
import type { FailureView } from "./failure-view.ts";

/** Draws at most `rows` lines around the cause, numbered as in the log. */
export function excerptOf({ excerpt, excerptLine, line }: FailureView["excerpt"], rows = excerpt.length): StyledLine[] {
  const causeIndex = line === null || excerptLine === null ? excerpt.length - 1 : line - excerptLine;
  const first = Math.max(0, Math.min(causeIndex - Math.floor((rows - 1) / 3), excerpt.length - rows));
  const digits = String((excerptLine ?? 0) + excerpt.length).length;
  return excerpt.slice(first, first + rows).map((text, index) => {
    const number = excerptLine === null ? null : excerptLine + first + index;
    const isCause = number !== null && number === line;
    const gutter = `${isCause ? "›" : " "} ${String(number ?? "").padStart(digits)} │ `;
    return [span(gutter, isCause ? "bad" : "dim"), span(expandTabs(text), isCause ? "strong" : undefined)];
  });
}
