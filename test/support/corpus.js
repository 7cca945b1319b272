// Real logs of other people's packages. They keep their own licences, so they live beside the repository, not in it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/**
 * @typedef {object} Label
 * @property {string} file
 * @property {"builder-live" | "mock-build" | "mock-root" | "backend"} kind
 * @property {"succeeded" | "failed" | "unfinished"} outcome
 * @property {string | null} failedStage
 * @property {number | null} causeLine
 * @property {number[]} alsoAccept
 */

export const corpusDirectory = join(import.meta.dirname, "../../../shared/corpus");
export const hasCorpus = existsSync(join(corpusDirectory, "index.json"));

if (!hasCorpus) process.stderr.write(`SKIPPING the tests on real logs: there is no corpus in ${corpusDirectory}.\n`);

/** @type {Label[]} Model-labelled. Empty where the corpus is absent. */
export const labels = hasCorpus ? JSON.parse(readFileSync(join(corpusDirectory, "index.json"), "utf8")) : [];

/** @param {string} file Relative to the corpus. Gzip is undone. */
export function readCorpusLog(file) {
  const bytes = readFileSync(join(corpusDirectory, file));
  return bytes[0] === 0x1f ? gunzipSync(bytes) : bytes;
}
