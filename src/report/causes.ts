import type { Failure } from "../model/verdict.ts";
import type { Blame, FailureKind } from "../model/vocabulary.ts";
import { oneLine } from "../text/sanitize.ts";
import { type StyledLine, span } from "../text/styled.ts";
import { expandTabs } from "../text/width.ts";

export const kindNames: Readonly<Record<FailureKind, string>> = {
  source: "Source problem",
  dependency: "Dependency problem",
  patch: "Patch does not apply",
  configure: "Configure error",
  compile: "Compile error",
  link: "Link error",
  test: "Test failure",
  packaging: "Packaging error",
  timeout: "Timeout",
  "out-of-memory": "Out of memory",
  "disk-full": "Disk full",
  network: "Network failure",
  infrastructure: "Infrastructure failure",
  signing: "Signing failure",
  publishing: "Publishing failure",
  unknown: "Unknown cause",
};

const blameNotes: Readonly<Record<Blame, string>> = {
  package: " (the package's fault)",
  copr: " (Copr's fault: submitting again may help)",
  unknown: "",
};

/** `Compile error in %build (the package's fault)` */
export function headlineOf({ kind, stage, blame }: Failure): StyledLine {
  return [
    span(`${kindNames[kind]}${stage && stage !== kind ? ` in ${stage}` : ""}`, "bad"),
    span(blameNotes[blame], "dim"),
  ];
}

/** Editors and terminals open `path:line`, but after a URL the number would break the link. */
export function placeOf({ log, line }: Failure): string | null {
  if (log === null) return null;
  const name = log === "-" ? "standard input" : oneLine(log);
  return line === null ? name : `${name}${/^(?:https?:|-$)/.test(log) ? " line " : ":"}${line}`;
}

/** At most `rows` lines around the cause, numbered as in the log. */
export function excerptOf({ excerpt, excerptLine, line }: Failure, rows = excerpt.length): StyledLine[] {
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

/** What is missing, unless the advice already names all of it. */
export function unnamedMissing({ missing, nextStep }: Failure): readonly string[] {
  return missing.every((name) => nextStep.includes(name)) ? [] : missing;
}
