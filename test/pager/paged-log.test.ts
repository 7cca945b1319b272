import { appendFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { failsWith } from "../support/chroots.ts";
import { scratchFile } from "../support/scratch.ts";
import { readFile, searchAll } from "./pages.ts";

const lines = Array.from({ length: 50_000 }, (_, index) => `line ‘${index + 1}’`);
lines[20_000] = "long ".repeat(100_000);
const text = lines.join("\n");

describe.each([
  ["plain", Buffer.from(text)],
  ["gzipped", gzipSync(text)],
  ["UTF-16", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
])("a %s log", (_, bytes) => {
  const open = () => readFile(scratchFile("any.log", bytes));

  test("gives every line by its number, also past one that is cut", async () => {
    const pages = await open();
    expect(pages.status().lineCount).toBe(lines.length);
    expect(lines.flatMap((line, index) => (pages.line(index + 1) === line ? [] : index + 1))).toEqual([20_001]);
  });

  test.each([
    [/‘4\d{4}’$/, true, 10_000, 40_000, 49_999],
    [/‘499/, false, 111, 499, 49_999],
    [/absent/, false, 0, null, null],
  ])("has its lines with %s counted", async (pattern, isRegex, count, first, last) => {
    const matches = await searchAll(await open(), { pattern, isRegex });
    expect([matches.count, matches.step(0, 1), matches.step(Infinity, -1)]).toEqual([count, first, last]);
    expect(matches.ordinalOf(49_999)).toBe(count || null);
  });
});

test("a search keeps up with a log that grows in the middle of a line, and with one that starts again", async () => {
  const path = scratchFile("any.log", "one ok\ntwo ok");
  const pages = await readFile(path);
  const matches = await searchAll(pages, { pattern: /ok$/, isRegex: true });
  expect(matches.count).toBe(2);
  appendFileSync(path, " after all not\nthree ok\nfour ok\n");
  await expect.poll(() => matches.count).toBe(3);
  expect(matches.step(1, 1)).toBe(3);
  writeFileSync(path, "new\nnew ok\n");
  await expect.poll(() => [matches.count, matches.step(0, 1)]).toEqual([1, 2]);
});

test("an expression that backtracks without end is given up, on the line that it is stuck on", async () => {
  const pages = await readFile(scratchFile("any.log", `a\nb\n${"a".repeat(80)}!\n`));
  const matches = pages.search({ pattern: /^(a+)+$/, isRegex: true });
  await expect.poll(() => matches.stuckAt).toBe(3);
});

test("so are highlights that do, after a first match that was quick", async () => {
  const line = `x${"a".repeat(80)}!`;
  const pages = await readFile(scratchFile("any.log", `${line}\n`));
  const matches = await searchAll(pages, { pattern: /x|(a+)+$/, isRegex: true });
  expect(matches.rangesIn(line)).toEqual([[0, 1]]);
  expect(matches.rangesIn("x")).toEqual([]);
  await expect.poll(() => matches.rangesIn("x")).toEqual([[0, 1]]);
});

test("a failed builder log gives its own findings, for a viewer that the watch has told none", async () => {
  const pages = await readFile(scratchFile("any.log", failsWith("a.c:1:2: error: ‘size’ undeclared")));
  const [finding] = pages.status().findings;
  expect(finding?.summary).toContain("‘size’ undeclared");
  expect(pages.line(finding?.line ?? 0)).toContain("‘size’ undeclared");
});
