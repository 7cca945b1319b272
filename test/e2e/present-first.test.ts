import { expect } from "vitest";
import { startCopr } from "../support/copr.ts";
import { builder } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { runInTerminal } from "../support/terminal.ts";

const test = testWith("tmux");

test("while a builder log is still on its way, the phase, rpmeta and its newest lines are shown", async () => {
  const copr = await startCopr();
  const results = copr.addResults().start({ building: 300 });
  results.builderLog.append(`${builder.ninja(5, 30_000, 40_000)}the newest line\n`);
  copr.intercept = () => ({ kind: "slow-link" });
  const terminal = await runInTerminal([results.url]);
  const screen = await terminal.shows("▶ building", "of 15m predicted by rpmeta", "the newest line");
  expect(screen).not.toContain("without backend.log");
  expect(copr.bytesSent("builder-live.log")).toBeLessThan(1_000_000);
});

test("y fills tmux's buffer under its default settings", async () => {
  const copr = await startCopr();
  const terminal = await runInTerminal(["--stay", copr.addResults().start().fail().url]);
  await terminal.shows("Compile error");
  await terminal.press("y");
  await terminal.shows("Copied");
  await expect.poll(() => terminal.tmux("show-buffer").catch(() => "")).toContain("salutation");
});
