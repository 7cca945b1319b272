import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { quickly } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { Results } from "../support/results.ts";
import { scratchFile } from "../support/scratch.ts";
import { openTerminal, runInTerminal } from "../support/terminal.ts";

const test = testWith("tmux");

test("a click selects a row, and m hands the mouse back to the terminal", async () => {
  const build = (await startCopr()).addBuild({ chroots: ["a-1-x86_64", "b-1-x86_64"] }).start();
  const terminal = await runInTerminal([...quickly, build.pageUrl]);
  const rows = (await terminal.shows("›▶ a-1", "b-1")).split("\n");
  expect(await terminal.variable("mouse_sgr_flag")).toBe("1");
  await terminal.type(`\x1b[<0;6;${rows.findIndex((row) => row.includes("b-1")) + 1}m`);
  await terminal.shows("›▶ b-1");
  await terminal.press("m");
  await expect.poll(() => terminal.variable("mouse_any_flag")).toBe("0");
});

test("--no-mouse leaves it there, and a paste presses no key", async () => {
  const terminal = await runInTerminal(["--no-mouse", new Results().start().path]);
  await terminal.shows("unit4.cpp");
  expect(await terminal.variable("mouse_any_flag")).toBe("0");
  await terminal.paste("quite a lot\nof queries\n");
  await terminal.press("F5", "?");
  await terminal.shows("wrap long lines");
});

test("o hands the page to the opener as one argument, and copies its link when that fails", async () => {
  const build = (await startCopr()).addBuild().start();
  const terminal = await openTerminal({ env: { DISPLAY: "none" } });
  const opened = join(terminal.home, "opened");
  const opener = `#!/bin/sh\n[ ! -e ~/opened ] && printf '%s\\n' "$@" >~/opened\n`;
  chmodSync(scratchFile("bin/xdg-open", opener, terminal.home), 0o755);
  await terminal.run([...quickly, build.pageUrl]);
  await terminal.shows("%build", "o browser");

  await terminal.press("o");
  const url = /^http:\/\/127\.0\.0\.1:\d+\/coprs\/build\/\d+$/;
  await expect.poll(() => existsSync(opened) && readFileSync(opened, "utf8").trimEnd()).toMatch(url);
  expect(terminal.output()).toContain(`\x1b]8;;${readFileSync(opened, "utf8").trimEnd()}\x1b\\`);
  await terminal.press("o");
  await terminal.shows("No browser");
  await expect.poll(() => terminal.copied()).toMatch(url);
});

test("after a retry, the last lines of the lost attempt stay in sight", async () => {
  const task = makeTask();
  const results = new Results(task).start();
  results.builderLog.append("the lost builder's last words\n");
  const terminal = await runInTerminal([results.path]);
  await terminal.shows("last words");

  results.record(backend.hostRetry(task), backend.allocating(task), backend.preparing(task), backend.building(task));
  results.builderLog.write(builder.header(task));
  await terminal.shows("attempt 2", /lost attempt/);
  results.builderLog.append(builder.untilBuild(task).slice(builder.header(task).length) + builder.ninja(1, 90, 99));
  await terminal.shows(/lost attempt[\s\S]*last words[\s\S]*\[90\/99\]/);
});

test("the lost attempt's stages go with its builder, and its last lines outlast the wait for a new one", async () => {
  const copr = await startCopr();
  const build = copr.addBuild().start();
  const { results } = build.chroot();
  results.builderLog.append(`${builder.ninja(5, 9, 10)}the lost builder's last words\n`);
  const terminal = await runInTerminal(["--interval", "0.5", "--copr-url", copr.url, build.id]);
  await terminal.shows("last words");

  const retry = backend.hostRetry(results.task);
  const allocation = retry.findIndex(({ message }) => message.includes("VM allocation")) + 1;
  results.record(retry.slice(0, allocation));
  await terminal.shows("▶ allocating", "attempt 2");
  expect(await terminal.screen()).not.toContain("%build");

  results.builderLog.write(builder.header(results.task));
  results.record(retry.slice(allocation));
  await terminal.shows(/lost attempt[\s\S]*last words/);
});

test("--log moves on from the source build's log to that of the chroot", async () => {
  const copr = await startCopr();
  const build = copr.addBuild();
  build.source.start();
  const terminal = await runInTerminal(["--interval", "0.5", "--copr-url", copr.url, "--log", build.id]);
  await terminal.shows(/srpm-builds.*\.log/);
  build.start();
  await terminal.shows(/fedora-43-x86_64.*\.log/);
});
