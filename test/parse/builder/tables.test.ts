import { expect, test } from "vitest";
import { markers } from "../../../src/parse/builder/markers.ts";
import { counters } from "../../../src/parse/builder/progress.ts";
import { builder, lines, readLive, task } from "./helpers.ts";

test.each(markers)("the marker $sample fits its pattern and holds its needle", ({ sample, pattern, needle }) => {
  expect(sample).toMatch(pattern);
  expect([needle].flat().some((text) => sample.includes(text))).toBe(true);
});

test.each(markers)("$sample proves a builder log unless others print it too", ({ sample, isCommon }) => {
  expect(readLive(lines("Some prose.", sample)).recognizedAt).toBe(isCommon ? null : 2);
});

test.each(counters)("the counter $sample shows as progress", ({ sample, pattern }) => {
  const { done, total = 100 } = pattern.exec(sample)?.groups ?? {};
  const { progress } = readLive(builder.untilBuild(task) + lines(sample, "other output")).state;
  expect(progress).toEqual({ done: Number(done), total: Number(total) });
});
