import { readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { changeInk, inkModule } from "./scripts/build/ink-changes.js";

export default defineConfig({
  // Components are tested on the Ink that ships.
  plugins: [
    {
      name: "ink-changes",
      load: (path) => (inkModule.test(path) ? changeInk(path, readFileSync(path, "utf8")) : null),
    },
  ],
  test: {
    include: ["test/**/*.test.{ts,tsx}"],
    server: { deps: { inline: [inkModule] } },
    testTimeout: 60_000,
    hookTimeout: 30_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
    // End-to-end tests mostly wait for the command, so more workers than cores pays off.
    maxWorkers: 6,
    // Loading the source and its libraries anew for each file would take longer than the tests in it.
    isolate: false,
  },
});
