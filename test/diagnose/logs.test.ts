import { describe, expect, test } from "vitest";
import { causeOf, fixtures } from "../parse/builder/helpers.ts";
import { hasCorpus, labels, readCorpusLog } from "../support/corpus.js";
import { decode } from "../support/decode.ts";

describe("a project broken under the real tools", () => {
  test.each(fixtures)("$name fails in $stage as $kind", ({ log, stage, kind, causeText }) => {
    const cause = causeOf(log);
    expect(cause).toMatchObject({ stage, kind });
    expect(log.split("\n")[(cause.line ?? 0) - 1]).toContain(causeText);
    expect(cause.excerpt[(cause.line ?? 0) - (cause.excerptLine ?? 0)]).toContain(causeText);
    expect(cause.summary).not.toMatch(/\/builddir\/|rpm-tmp/);
  });
});

describe.skipIf(!hasCorpus)("the corpus", () => {
  test("gives each log's labelled outcome, stage and cause", () => {
    for (const { file, outcome, failedStage, causeLine, alsoAccept } of labels.filter(
      ({ kind }) => kind !== "backend",
    )) {
      const decoder = decode(readCorpusLog(file));
      expect(decoder.digests(false), file).toEqual(decoder.digests(true));
      expect(decoder.digests(true), file).toHaveLength(1);
      const { verdict, cause } = decoder.digests(true)[0]?.builder ?? {};
      expect(verdict ?? "unfinished", file).toBe(outcome);
      expect(cause?.stage ?? null, file).toBe(failedStage);
      expect([causeLine, ...alsoAccept], file).toContain(cause?.line ?? null);
    }
  });
});
