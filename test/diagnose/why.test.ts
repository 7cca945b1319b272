import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

test("scripts/why.js names the line, the rule and the signature of a cause", { timeout: 60_000 }, () => {
  const cwd = join(import.meta.dirname, "../..");
  const log = "fixtures/failures/patch-hunk.log";
  const told = execFileSync(process.execPath, ["scripts/why.js", log], { cwd, encoding: "utf8" });
  expect(told).toMatch(/^fixtures\/failures\/patch-hunk\.log:\d+: .*FAILED/);
  expect(told).toMatch(/^ {2}rule +first-error\n {2}signature +Hunk #1 FAILED at 12\.$/m);
});
