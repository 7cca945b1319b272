// Limits of the machine and of the user's patience cost no verdict.
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { run } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { builder, makeTask } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { addMany, project } from "../support/projects.ts";
import { Results } from "../support/results.ts";
import { scratchFile } from "../support/scratch.ts";
import { openTerminal } from "../support/terminal.ts";

test("--timeout ends a hook that hangs, and the verdict stands", async () => {
  const { code, stderr } = await run(["--timeout", "1", "--on-done", "sleep 90", new Results().start().succeed().path]);
  expect([code, stderr]).toEqual([0, "copr-watch: --timeout ran out, and ended --on-done.\n"]);
});

test("many running builds of one package draw no warning from Node", async () => {
  const copr = await startCopr();
  for (const { source, chroots } of addMany(copr, 30, "", { package: "hello" })) {
    source.endPruned("succeeded");
    chroots[0].endPruned("running");
  }
  expect(await run(["--once", project], { copr })).toMatchObject({ code: 8, stderr: "" });
});

testWith("tmux")("a file size limit costs the viewer its copy, and neither the verdict nor the terminal", async () => {
  const task = makeTask();
  const log = builder.untilBuild(task) + `${"compiling ".repeat(10)}\n`.repeat(60_000) + builder.failureEnding(task);
  const terminal = await openTerminal();
  const before = await terminal.modes();
  await terminal.enter(`(ulimit -f 2048; copr-watch --log ${scratchFile("saved.log.gz", gzipSync(log))})`);
  await terminal.shows("cannot keep a copy");
  await terminal.press("q");
  expect(await terminal.exitCode()).toBe(4);
  expect(await terminal.history()).toContain("salutation");
  expect(await terminal.modes()).toEqual(before);
});
