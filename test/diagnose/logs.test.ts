import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { causeOf, fixtures } from "../parse/builder/helpers.ts";
import { hasCorpus, labels, readCorpusLog } from "../support/corpus.js";
import { decode } from "../support/decode.ts";

/** Model-labelled: the answers that count as right. */
interface Case {
  readonly file: string;
  readonly stages: readonly string[];
  readonly kinds: readonly string[];
  readonly blames: readonly string[];
  readonly lines: readonly number[];
  readonly summaryMustMatch?: string;
  readonly nextStepMustMatch?: string;
  readonly nextStepMustNotMatch?: string;
}

describe("a project broken under the real tools", () => {
  test.each(fixtures)(
    "$name fails in $stage as $kind",
    ({ log, stage, kind, causeText, missing = [], findingCount = 1 }) => {
      const cause = causeOf(log);
      expect(cause).toMatchObject({ stage, kind, missing, findingCount });
      expect(cause.findings).toHaveLength(findingCount);
      expect(cause.findings[0]).toEqual({ line: cause.line, summary: cause.summary });
      expect(cause.nextStep).not.toMatch(/\$<|\b[A-Z]{4,}\)/);
      expect(cause.excerpt.join("\n")).not.toMatch(/Bad exit status|RPM build errors/);
      expect(log.split("\n")[(cause.line ?? 0) - 1]).toContain(causeText);
      expect(cause.excerpt[(cause.line ?? 0) - (cause.excerptLine ?? 0)]).toContain(causeText);
      expect(cause.summary).not.toMatch(/\/builddir\/|rpm-tmp/);
    },
  );
});

describe("a log written after a public bug report", () => {
  const read = (file: string) => readFileSync(join(import.meta.dirname, "../../fixtures/cases", file), "utf8");
  const cases: Case[] = JSON.parse(read("index.json"));

  test.each(cases)("$file has its labelled cause", (label) => {
    const { stage, kind, blame, line, summary, nextStep } = causeOf(read(label.file));
    expect(label.stages).toContain(stage);
    expect(label.kinds).toContain(kind);
    expect(label.blames).toContain(blame);
    expect(label.lines).toContain(line);
    if (label.summaryMustMatch) expect(summary).toMatch(new RegExp(label.summaryMustMatch));
    if (label.nextStepMustMatch) expect(nextStep).toMatch(new RegExp(label.nextStepMustMatch));
    if (label.nextStepMustNotMatch) expect(nextStep).not.toMatch(new RegExp(label.nextStepMustNotMatch));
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
