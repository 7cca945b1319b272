import { describe, expect, test } from "vitest";
import { hasCorpus, readCorpusLog } from "../support/corpus.js";
import { corpusLogs, outputOf, quotations, recordings, rows, shows } from "./evidence.ts";

const unrecorded = rows.filter((row) => !recordings.some((output) => shows(output, row)));

test("every row fits what a tool printed, a quoted message, or a log of the corpus", () => {
  const quoted = quotations.map(({ message }) => outputOf(message));
  const unshown = unrecorded.filter(
    (row) => !(row.sample in corpusLogs || quoted.some((output) => shows(output, row))),
  );
  expect(unshown.map(({ sample }) => sample)).toEqual([]);
});

test("every quoted message fits a row, and only rows that lack a recording name a log", () => {
  const spare = quotations.filter(({ message }) => !rows.some((row) => shows(outputOf(message), row)));
  expect(spare).toEqual([]);
  expect(Object.keys(corpusLogs).filter((sample) => !unrecorded.some((row) => row.sample === sample))).toEqual([]);
});

describe.skipIf(!hasCorpus)("the corpus", () => {
  test.each(unrecorded.filter(({ sample }) => sample in corpusLogs))("has a line that fits $sample", (row) => {
    expect(shows(outputOf(readCorpusLog(corpusLogs[row.sample] ?? "").toString()), row)).toBe(true);
  });
});
