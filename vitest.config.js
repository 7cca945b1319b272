import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.{ts,tsx}"],
    testTimeout: 60_000,
    hookTimeout: 30_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
    // End-to-end tests mostly wait for the command, so more workers than cores pays off.
    maxWorkers: 4,
    // Loading the source and its libraries anew for each file would take longer than the tests in it.
    isolate: false,
  },
});
