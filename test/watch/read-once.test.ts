import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fileSource } from "../../src/follow/file/source.ts";
import { systemClock } from "../../src/time/clock.ts";
import { readWholeLog } from "../../src/watch/log/read-once.ts";
import { builder, makeTask } from "../support/logs.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const log = builder.failed(makeTask());
const read = (path: string) => readWholeLog(fileSource([path], systemClock), { signal: new AbortController().signal });

test.each([
  ["plain", log],
  ["gzipped", gzipSync(log)],
])("a finished log, %s, yields a digest of plain data without a watch", async (_, content) => {
  const whole = await read(scratchFile("any", content));
  const cause = { line: builder.lineOf(log, builder.compileCause) };
  expect(whole).toMatchObject({ digests: [{ backend: null, builder: { verdict: "failed", cause } }] });
  expect(JSON.parse(JSON.stringify(whole))).toEqual(whole);
});

test("what is no log yields none, and what is missing says so", async () => {
  expect(await read(scratchFile("any", "eggs\n"))).toMatchObject({ digests: [] });
  expect(await read(`${scratchDirectory()}/absent`)).toBeNull();
});
