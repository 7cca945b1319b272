import { utimesSync } from "node:fs";
import { expect } from "vitest";
import { quickly } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { builder, manyChroots } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { runInTerminal } from "../support/terminal.ts";

const test = testWith("tmux");
const [arm, mainframe, intel] = ["fedora-43-aarch64", "fedora-43-s390x", "fedora-43-x86_64"] as const;
const chroots = [arm, mainframe, intel];
const wide = { columns: 120 };

test("each chroot has a row with its stage, progress and time left, and a failure goes on top", async () => {
  const copr = await startCopr();
  copr.addBuild({ chroots }).start({ building: 2400 }).succeed();
  const build = copr.addBuild({ chroots }).start({ building: 600 });
  const terminal = await runInTerminal([...quickly, build.pageUrl], wide);
  await terminal.shows(...chroots.map((name) => new RegExp(`${name}.*%build.*4/10.*\\dm left`)));

  build.chroot(intel).fail();
  build.chroot(arm).succeed();
  const screen = await terminal.shows(/x86_64.*‘salutation’ was not/, /aarch64.*3 signed/, "1 failed");
  expect(screen.match(/fedora-43-\w+/)?.[0]).toBe(intel);

  build.succeed();
  expect(await terminal.exitCode()).toBe(4);
  expect(await terminal.history()).toContain(builder.compileCause);
});

test("the keys select a chroot, open it and go back", async () => {
  const build = (await startCopr()).addBuild({ chroots: [arm, intel] }).start();
  for (const { results } of build.chroots) results.builderLog.append(`output of ${results.task.chroot}\n`);
  const terminal = await runInTerminal([...quickly, "-r", "fedora-*", build.pageUrl], wide);
  const dashboard = [/aarch64.*%build/, /x86_64.*%build/];

  for (const [keys, name] of [
    [["Down"], intel],
    [["k"], arm],
    [["j"], intel],
    [["Up"], arm],
  ] as const) {
    await terminal.shows(...dashboard);
    await terminal.press(...keys, "Enter");
    await terminal.shows("allocating", `output of ${name}`);
    await terminal.press("Escape");
  }
});

test("e opens the log of a failed chroot at its cause", async () => {
  const build = (await startCopr()).addBuild({ chroots }).start();
  build.chroot(mainframe).fail();
  const terminal = await runInTerminal([...quickly, build.pageUrl], wide);
  await terminal.shows("‘salutation’");
  await terminal.press("e");
  await terminal.shows("unit4.cpp", "return salutation + name;");
});

test("chroots that share a cause show it once", async () => {
  const build = (await startCopr()).addBuild({ chroots }).start();
  for (const name of [arm, mainframe]) build.chroot(name).fail();
  const terminal = await runInTerminal([...quickly, build.pageUrl], wide);
  const screen = await terminal.shows("2 failed", "‘salutation’", /s390x.*same/);
  expect(screen.match(/^.✗ fedora.*‘salutation’/gm)).toHaveLength(1);
});

test("a log that stalls says for how long", async () => {
  const build = (await startCopr()).addBuild({ chroots }).start();
  const then = new Date(Date.now() - 370_000);
  utimesSync(build.chroot(intel).results.builderLog.path, then, then);
  const terminal = await runInTerminal([...quickly, build.pageUrl], wide);
  await terminal.shows(/x86_64.*%build.*quiet for 6m/);
});

test("while nothing runs, the screen says what is awaited and for how long", async () => {
  const build = (await startCopr()).addBuild({ listsChrootsLate: true });
  const terminal = await runInTerminal([...quickly, build.pageUrl]);
  await terminal.shows(/(queue|waiting).*\d+s/i);
  build.source.succeed();
  await terminal.shows(/import/i);
});

test("200 chroots fit 80x24 within the request limit, and the one that fails is in sight", async () => {
  const copr = await startCopr();
  const build = copr.addBuild({ chroots: manyChroots(200) }).start();
  const startMs = Date.now();
  const terminal = await runInTerminal([...quickly, build.pageUrl], { columns: 80, rows: 24 });
  await terminal.shows("200 running", /1\d\d more/, "%build");

  build.chroot("fedora-177-x86_64").fail();
  await terminal.shows("1 failed", /✗ fedora-177-x86_64.*‘salutation’/);

  // A busy machine can bunch requests up on their way, but it cannot make one arrive early.
  await copr.polled("", 40);
  expect(copr.requests.filter(({ atMs }, index) => atMs < startMs + Math.floor(index / 10) * 1000)).toEqual([]);
});

test("--demo=matrix shows the dashboard", async () => {
  const terminal = await runInTerminal(["--demo=matrix"]);
  await terminal.shows("fedora-43-i386", "epel-10-x86_64", /(?<![@/])\bdemo\b/i);
});
