import { readdirSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Cache } from "../../src/watch/cache.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

test("what one process stores another finds, unless it is another version", () => {
  const directory = scratchDirectory();
  new Cache({ directory, version: "1.0.0" }, "logs").set("../key", { cause: "‘x’" });
  expect(new Cache({ directory, version: "1.0.0" }, "logs").get("../key")).toEqual({ cause: "‘x’" });
  expect(new Cache({ directory, version: "1.1.0" }, "logs").get("../key")).toBeUndefined();
});

test("the oldest files go once a shelf is over its size", () => {
  const directory = scratchDirectory();
  for (const [name, seconds] of [
    ["older", 1e9],
    ["newer", 1.1e9],
  ] as const) {
    const path = scratchFile(`logs/${name}`, "", directory);
    truncateSync(path, 40 * 2 ** 20);
    utimesSync(path, seconds, seconds);
  }
  new Cache({ directory, version: "1" }, "logs").set("key", 1);
  expect(readdirSync(join(directory, "logs")).sort()).toEqual([expect.stringMatching(/\.gz$/), "newer"]);
});
