import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { statementOf } from "../../src/diagnose/explain/message.ts";
import { hints, withPlainQuotes } from "../../src/diagnose/hints/find.ts";
import { needsIn, wordings } from "../../src/diagnose/needs/read.ts";
import { crashedSteps, echoes } from "../../src/diagnose/signatures/echoes.ts";
import { namedLacks } from "../../src/diagnose/signatures/lacks.ts";
import type { Signature } from "../../src/diagnose/signatures/signature.ts";
import { besideLines, fits, matches, signatures } from "../../src/diagnose/signatures/table.ts";
import { toLogLine } from "../../src/text/log-line.ts";

/** The lines of one output, as patterns see them. */
export type Output = readonly string[];

/** A row of any table. */
export interface Row {
  readonly sample: string;
  readonly fitsAt: (output: Output, index: number) => boolean;
}

/** A message that stands in a tool's source or in a public report. */
export interface Quotation {
  readonly message: string;
  readonly origin: string;
  /** The text in the source, where `message` fills in its placeholders. */
  readonly template?: string;
}

const fixtures = join(import.meta.dirname, "../../fixtures");
const messageLines = 6;
const completing = signatures.filter(({ subject, mentions }) => subject !== undefined || mentions !== undefined);

export const outputOf = (text: string): Output =>
  text
    .split("\n")
    .map((line, index) => toLogLine(index + 1, line).text)
    .filter((line) => line !== "");

export const shows = (output: Output, row: Row): boolean => output.some((_, index) => row.fitsAt(output, index));

/** Wordings and hints read a message whose lines are joined, and it can end at any of them. */
function messagesAt(output: Output, index: number): string[] {
  const lines = output.slice(index, index + messageLines);
  return lines.map((_, last) =>
    lines
      .slice(0, last + 1)
      .join(" ")
      .replace(/ +/g, " ")
      .trim(),
  );
}

/** A signature can add a line from above to a message: the macro that was run, or the frame that raised the error. */
function statementsAt(output: Output, index: number): string[] {
  return completing
    .filter(({ pattern }) => matches(pattern, output[index] ?? ""))
    .map((signature) => {
      const surroundings = output
        .slice(Math.max(0, index - besideLines), index + 1)
        .map((text, at) => toLogLine(at, text));
      const line = toLogLine(surroundings.length - 1, output[index] ?? "");
      return statementOf({ signature, line, surroundings }, null).message;
    });
}

function isBeside(pattern: RegExp | undefined, output: Output, index: number): boolean {
  if (pattern === undefined) return true;
  const near = output.slice(Math.max(0, index - besideLines), index + besideLines + 1);
  return near.some((text) => matches(pattern, text) || matches(pattern, withPlainQuotes(text)));
}

function signatureRow(signature: Signature): Row {
  const { sample, stages, next, beside } = signature;
  return {
    sample,
    fitsAt: (output, index) =>
      fits(signature, output[index] ?? "", stages?.[0] ?? null) &&
      (next === undefined || matches(next, output[index + 1] ?? "")) &&
      isBeside(beside, output, index),
  };
}

export const rows: readonly Row[] = [
  // The named lacks are made from wordings, which are rows themselves.
  ...[...signatures.filter((row) => !namedLacks.some((lack) => lack === row)), ...crashedSteps].map(signatureRow),
  ...echoes.map(
    ({ sample, pattern }): Row => ({ sample, fitsAt: (output, index) => matches(pattern, output[index] ?? "") }),
  ),
  ...wordings.map(
    (wording): Row => ({
      sample: wording.sample,
      fitsAt: (output, index) =>
        [...messagesAt(output, index), ...statementsAt(output, index)].some(
          (message) => needsIn(message, wording, { packageName: null, message }).length > 0,
        ),
    }),
  ),
  ...hints.map(
    ({ sample, pattern, beside }): Row => ({
      sample,
      fitsAt: (output, index) =>
        messagesAt(output, index).some((message) => matches(pattern, withPlainQuotes(message))) &&
        isBeside(beside, output, index),
    }),
  ),
];

const read = (...path: string[]): string => readFileSync(join(fixtures, ...path), "utf8");

const readAll = (folder: string, ending: string): string[] =>
  readdirSync(join(fixtures, folder))
    .filter((file) => file.endsWith(ending))
    .map((file) => read(folder, file));

/** What real tools printed: single messages, and whole builds under rpmbuild. */
export const recordings: readonly Output[] = [
  ...readAll("messages", ".txt").flatMap((text) => text.split(/^=== case .*\n/m)),
  ...readAll("failures", ".log"),
].map(outputOf);

export const quotations: readonly Quotation[] = JSON.parse(read("messages", "quoted.json"));

/** For the sample of each row that only the corpus shows, a log that does. */
export const corpusLogs: Readonly<Record<string, string>> = JSON.parse(read("messages", "corpus.json"));
