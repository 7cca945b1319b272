import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { distPath, readDist } from "./dist.ts";

const scripts = readdirSync(distPath("")).filter((name) => name.endsWith(".js"));
const holding = (text: string) => scripts.filter((name) => readDist(name).includes(text));

/** The script and those that it imports statically, at any depth. */
function loadedWith(name: string): string[] {
  const imports = [...readDist(name).matchAll(/(?:from|import)"\.\/([^"]+)"/g)];
  return [...new Set([name, ...imports.flatMap(([, imported]) => loadedWith(imported as string))])];
}

const everyStart = loadedWith("main.js");

test("every start loads the entry point, one shared chunk and the bundler's helpers, and no more", () => {
  expect(everyStart).toEqual(expect.arrayContaining(holding("commander.helpDisplayed")));
  expect(everyStart.length).toBeLessThanOrEqual(3);
});

test.each([
  ["Ink", "Raw mode is not supported"],
  ["got", "ERR_GOT_REQUEST_ERROR"],
  ["chokidar", "awaitWriteFinish"],
  ["--on-done, with the other reports,", "--on-done could not start"],
  ["picomatch", "exceeds maximum allowed length"],
])("%s is in a chunk that not every start loads", (_, telltale) => {
  expect(holding(telltale)).toHaveLength(1);
  expect(everyStart).not.toContain(holding(telltale)[0]);
});

test("source that the screen shares with the reports is bundled once", () => {
  expect(holding(String.raw`\u061c\u200b`)).toHaveLength(1);
});
