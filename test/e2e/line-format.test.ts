import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { run } from "../support/command.ts";
import { isApi, startCopr } from "../support/copr.ts";
import { builder, makeTask } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { Results } from "../support/results.ts";
import { scratchFile } from "../support/scratch.ts";
import { openTerminal } from "../support/terminal.ts";

const runLine = (target: string) => run(["--format", "line", target]);

test("one chroot is told by its stage, its progress and its time against the prediction", async () => {
  const { stdout, code } = await runLine(new Results().start({ building: 720 }).path);
  expect(stdout).toBe("hello ▶ %build 40% 12m/15m\n");
  expect(code).toBe(8);
});

test("several chroots are counted, from the API alone", async () => {
  const copr = await startCopr();
  const build = copr.addBuild({ chroots: ["a-1-x86_64", "b-1-x86_64", "c-1-x86_64", "d-1-x86_64"] }).start();
  build.chroot("a-1-x86_64").succeed();
  build.chroot("b-1-x86_64").fail();
  const { stdout, code } = await runLine(build.pageUrl);
  expect(stdout).toBe("hello 1✓ 1✗ 2▶\n");
  expect(copr.requests.filter((request) => !isApi(request))).toEqual([]);
  expect(code).toBe(4);
});

test("a remote log of 20 MB costs under 1 MB", async () => {
  const copr = await startCopr();
  const results = copr.addResults().start();
  results.builderLog.append(builder.ninja(1, 280_000, 560_000));
  expect(results.builderLog.size).toBeGreaterThan(20e6);
  expect((await runLine(results.url)).stdout).toContain("50%");
  expect(copr.bytesSent()).toBeLessThan(1e6);
});

test("a large failed log names its stage from its tail, plain or gzipped", async () => {
  const task = makeTask();
  const log = builder.untilBuild(task) + builder.ninja(1, 20_000, 40_000) + builder.failureEnding(task);
  expect(log.length).toBeGreaterThan(1e6);
  for (const content of [log, gzipSync(log)]) {
    expect(await runLine(scratchFile("a.log", content))).toMatchObject({ stdout: "hello ✗ %build\n", code: 4 });
  }
});

test("any package name gives at most 60 columns, with no # and no escape code", async () => {
  const name = `#[fg=red]\x1b[31m${"very-long-".repeat(9)}name`;
  const { stdout } = await runLine(new Results(makeTask({ package: name })).start().path);
  expect(stdout).toMatch(/^[^#\x1b\n]{1,60}\n$/);
  expect(stdout).toContain("%build");
});

test("an error still prints a line", async () => {
  const { stdout, code } = await runLine("@demo/tools");
  expect(stdout).toMatch(/^.*tools \?\n$/);
  expect(code).toBe(1);
});

testWith("tmux")("the line shows in the status bar of a real tmux, whatever the package is called", async () => {
  const { path } = new Results(makeTask({ package: "c#H-libs++" })).start({ building: 720 });
  const [inner, outer] = [await openTerminal(), await openTerminal()];
  await inner.tmux("set", "-g", "status", "on");
  await inner.tmux("set", "-g", "status-right-length", "60");
  await inner.tmux("set", "-g", "status-right", "#(copr-watch --format line ~/results)");
  await inner.enter(`ln -s '${path}' ~/results`);
  await inner.exitCode();

  await outer.enter(`TMUX= tmux -S ${await inner.variable("socket_path")} attach`);
  await outer.shows(/c.?H-libs\+\+ ▶ %build 40% 12m\/15m/);
});
