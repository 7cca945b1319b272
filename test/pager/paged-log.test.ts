import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { fileSource } from "../../src/follow/file/source.ts";
import { PagedLog } from "../../src/pager/paged-log.ts";
import { systemClock } from "../../src/time/clock.ts";
import { scratchFile } from "../support/scratch.ts";

const lines = Array.from({ length: 50_000 }, (_, index) => `line ‘${index + 1}’`);
lines[20_000] = "long ".repeat(100_000);
const text = lines.join("\n");
const { signal } = new AbortController();

describe.each([
  ["plain", Buffer.from(text)],
  ["gzipped", gzipSync(text)],
  ["UTF-16", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
])("a %s log", (_, bytes) => {
  async function open() {
    const pages = new PagedLog(fileSource([scratchFile("any.log", bytes)], systemClock), systemClock, (error) =>
      expect.unreachable(String(error)),
    );
    onTestFinished(() => pages.close());
    await expect.poll(() => pages.status().readingShare).toBeNull();
    return pages;
  }

  test("gives every line by its number, also past one that is cut", async () => {
    const pages = await open();
    expect(pages.status().lineCount).toBe(lines.length);
    expect(lines.flatMap((line, index) => (pages.line(index + 1) === line ? [] : index + 1))).toEqual([20_001]);
  });

  test("is searched in both directions, and round its ends", async () => {
    const pages = await open();
    expect(await pages.search(/‘4\d{4}’/, 100, 1, signal)).toBe(40_000);
    expect(await pages.search(/‘4\d{4}’/, 100, -1, signal)).toBe(49_999);
    expect(await pages.search(/‘99’/, 100, 1, signal)).toBe(99);
    expect(await pages.search(/absent/, 100, 1, signal)).toBeNull();
  });
});
