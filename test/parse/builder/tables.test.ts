import { expect, test } from "vitest";
import { counters } from "../../../src/parse/builder/progress.ts";
import { markers } from "../../../src/parse/builder/rows.ts";
import { decode } from "../../support/decode.ts";
import { builder, lines, readLive, task } from "./helpers.ts";

test.each(markers)("the marker $sample fits its pattern and holds its needle", ({ sample, pattern, needle }) => {
  expect(sample).toMatch(pattern);
  expect([needle].flat().some((text) => sample.includes(text))).toBe(true);
});

test.each(markers)("$sample proves a builder log unless others print it too", ({ sample, isCommon }) => {
  expect(decode(lines("Some prose.", sample)).kind).toBe(isCommon ? null : "builder");
});

test.each(counters)("the counter $sample shows as progress", ({ sample, pattern }) => {
  const { done, total = 100 } = pattern.exec(sample)?.groups ?? {};
  const { progress } = readLive(builder.untilBuild(task) + lines(sample, "other output"));
  expect(progress).toEqual({ done: Number(done), total: Number(total) });
});
