import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import type { FollowOptions } from "../../src/follow/chunk.ts";
import { fileSource } from "../../src/follow/file/source.ts";
import { maxGzipLayers } from "../../src/follow/gzip.ts";
import { systemClock } from "../../src/time/clock.ts";
import { scratchFile } from "../support/scratch.ts";

/** Each call reads on to the next status, and returns what came: the text, and every other chunk's kind in brackets. */
function follow(path: string, options: Partial<FollowOptions> = {}) {
  const stopper = new AbortController();
  const chunks = fileSource([path, `${path}.gz`], systemClock)
    .follow({ ...options, signal: stopper.signal })
    .chunks[Symbol.asyncIterator]();
  onTestFinished(async () => {
    stopper.abort();
    await chunks.return?.();
  });
  return async () => {
    let story = "";
    while (true) {
      const { value: chunk } = await chunks.next();
      story += chunk.kind === "data" ? chunk.bytes : `[${chunk.kind}${chunk.warning ? " with a warning" : ""}]`;
      if (chunk.kind !== "data" && chunk.kind !== "start") return story;
    }
  };
}

test("lines written just before the gzip arrive once, and the gzip ends the log", async () => {
  const path = scratchFile("backend.log", "one\n");
  const next = follow(path);
  expect(await next()).toBe("[start]one\n[caught-up]");
  appendFileSync(path, "two\n");
  writeFileSync(`${path}.gz`, gzipSync("one\ntwo\n"));
  rmSync(path);
  expect(await next()).toBe("two\n[end]");
});

test.each([
  ["shorter", "b\n"],
  ["longer", "bbbb\nbbbb\nbbbb\n"],
  ["equally long", "bbbb\n"],
])("a log rewritten in place by a %s one starts again", async (_, replacement) => {
  const path = scratchFile("any.log", "aaaa\n");
  const next = follow(path);
  await next();
  writeFileSync(path, replacement);
  expect(await next()).toBe(`[start]${replacement}[caught-up]`);
});

test("a replacement that differs only in its head is noticed", async () => {
  const body = "the same line\n".repeat(500);
  const path = scratchFile("any.log", `build 1\n${body}`);
  const next = follow(path);
  await next();
  writeFileSync(path, `build 2\n${body}more\n`);
  expect(await next()).toMatch(/^\[start\]build 2\n/);
});

test("a truncated gzip gives nearly all that it holds", async () => {
  const text = Array.from({ length: 100_000 }, (_, line) => `line ${line}\n`).join("");
  const story = await follow(scratchFile("cut.gz", gzipSync(text).subarray(0, -100)))();
  expect(story).toContain("line 99000\n");
  expect(story).toMatch(/\[end with a warning\]$/);
});

test.each([
  [maxGzipLayers, "[start]text\n[end]"],
  [maxGzipLayers + 1, "[start][stalled]"],
])("%i layers of gzip give %j", async (layers, story) => {
  let bytes = Buffer.from("text\n");
  for (let layer = 0; layer < layers; layer++) bytes = gzipSync(bytes);
  expect(await follow(scratchFile("nested", bytes))()).toBe(story);
});

test("many logs at once are each read whole, while some of them are left in the middle", async () => {
  const text = "a line of a log\n".repeat(20_000);
  const { signal } = new AbortController();
  const stories = Array.from({ length: 60 }, async (_, index) => {
    const path = scratchFile("any.log", index % 2 ? text : gzipSync(text));
    if (index >= 30) return (await follow(path)()).includes(`[start]${text}[`);
    for await (const { kind } of fileSource([path], systemClock).follow({ signal }).chunks) if (kind === "data") break;
    return true;
  });
  expect(await Promise.all(stories)).not.toContain(false);
});

test("a large log is joined at its tail, after its head", async () => {
  const path = scratchFile("builder-live.log", `head\n${"filler\n".repeat(200_000)}tail\n`);
  const story = await follow(path, { tailOnly: { overBytes: 600_000, otherwise: "skip" } })();
  expect(story).toMatch(/^\[start\]head\n[^[]*\[start\][^[]*tail\n\[caught-up\]$/);
  expect(story.length).toBeLessThan(300_000);
});
