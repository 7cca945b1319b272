import { expect } from "vitest";
import { quickly } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { backend, builder, makeTask, rpmFiles } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { Results } from "../support/results.ts";
import { openTerminal, runInTerminal } from "../support/terminal.ts";

const test = testWith("tmux");
const task = makeTask();
const colour = /\x1b\[(\d+;)*([349][0-8]|10[0-7])(;\d+)*m/;

test("the screen follows a chroot, and leaves its summary in the scrollback", async () => {
  const results = new Results().start({ allocating: 20, building: 300 });
  const terminal = await runInTerminal([results.path]);
  const identity = ["hello", "2.4.1-1", "@demo/tools", "9000123", task.chroot];
  const screen = await terminal.shows(
    ...identity,
    /allocating +20s/,
    "%build",
    /4\/10/,
    /5m.*15m.*rpmeta/,
    "unit4.cpp",
  );
  expect(screen).toMatch(/timeout 5h/);

  results.builderLog.append(builder.ninja(5, 10, 10) + builder.successEnding(task));
  results.record(backend.collecting(task), backend.signingStart(task), backend.signed(task, rpmFiles(task)[1] ?? ""));
  results.record(backend.heartbeats(1));
  expect(await terminal.shows(/hello-libs +2\.4\.1-1\.fc43 +x86_64/)).not.toContain("Checking for cancel request");

  results.record(backend.verdict(task, "succeeded"));
  expect(await terminal.exitCode()).toBe(0);
  expect(await terminal.history()).toMatch(/succeeded.*hello-libs/s);
});

test("past the prediction, the screen says by how much", async () => {
  const terminal = await runInTerminal([new Results().start({ building: 22 * 60 }).path]);
  await terminal.shows(/7m\S* over|over.* 7m|\+7m/);
});

test("without a prediction, the screen says so", async () => {
  const terminal = await runInTerminal([new Results({ ...task, predictedMinutes: null }).start().path]);
  await terminal.shows(/no .*prediction/i);
});

test("the clock ticks while the log is quiet", async () => {
  const terminal = await runInTerminal([new Results().start({ building: 60 }).path]);
  const [elapsed = ""] = (await terminal.shows(/building +1m\d+s/)).match(/building +1m\d+s/) ?? [];
  await terminal.hides(elapsed);
  await terminal.shows(/building +1m\d+s/);
});

test("in an outage, the screen says how old its data is", async () => {
  const copr = await startCopr();
  const terminal = await runInTerminal([...quickly, copr.addResults().start().url], { preload: "skip-time" });
  await terminal.shows("%build");
  copr.close();
  terminal.signal("SIGUSR2");
  await terminal.shows("%build", /6m\S* (ago|old)/);
});

test("the screen fits 40x6 and follows resizes", async () => {
  const results = new Results().start({ building: 300 });
  const terminal = await runInTerminal([results.path], { columns: 40, rows: 6 });
  await terminal.shows("hello", "%build", /5m.*15m/);

  await terminal.resize(160, 50);
  const screen = await terminal.shows(task.chroot, "publishing", "unit1.cpp", "unit4.cpp");
  expect(screen.match(/9000123 /g)).toHaveLength(1);

  await terminal.resize(40, 6);
  await terminal.hides("unit1.cpp");
  await terminal.shows("hello", "%build");
  expect(terminal.output()).not.toContain("\x1b[3J");
});

test("--stay keeps the screen after the verdict, and q then exits with it", async () => {
  const terminal = await runInTerminal(["--stay", new Results().start().fail().path]);
  await terminal.shows("‘salutation’ was not declared", /quit/);
  expect(await terminal.variable("alternate_on")).toBe("1");
  await terminal.press("q");
  expect(await terminal.exitCode()).toBe(4);
});

test("? shows the keys, and esc goes back", async () => {
  const terminal = await runInTerminal([new Results().start().path]);
  await terminal.shows("unit4.cpp");
  await terminal.press("?");
  await terminal.shows(/search/i, /wrap/i, /follow/i, /copy/i);
  await terminal.press("Escape");
  await terminal.hides(/wrap/i);
  await terminal.shows("unit4.cpp");
});

test("keys work while the log comes from a pipe", async () => {
  const terminal = await openTerminal();
  await terminal.enter(`copr-watch < <(tail -c +1 -f ${new Results().start().builderLog.path})`);
  await terminal.shows("%build", "unit4.cpp");
  await terminal.press("q");
  expect(await terminal.exitCode()).toBe(8);
});

test.each([
  ["in colour, even with CI set", { CI: "true" }, true],
  ["without colour under NO_COLOR", { NO_COLOR: "1" }, false],
])("the screen is drawn %s", async (_, env, hasColours) => {
  const terminal = await runInTerminal([new Results().start().path], { env });
  await terminal.shows("%build", "unit4.cpp");
  await expect.poll(() => terminal.output()).toContain("unit4.cpp");
  expect(colour.test(terminal.output())).toBe(hasColours);
});

test("under NO_COLOR, Node's warning about colours stays out of the screen", async () => {
  const terminal = await runInTerminal(["--demo=project", "--speed", "2000"], { env: { NO_COLOR: "1" } });
  await terminal.shows(/^ +demo .*17 of 150 packages failed/, "tinsel");
  expect(terminal.output()).not.toContain("Warning");
});

test("a locale that is not UTF-8 gets a screen in ASCII", async () => {
  const terminal = await runInTerminal([new Results().start().path], { env: { LANG: "C" } });
  expect(await terminal.shows("%build", "unit4.cpp")).toMatch(/^[\n -~]+$/);
});

test("TERM=dumb gets the plain format", async () => {
  const terminal = await openTerminal();
  await terminal.enter(`TERM=dumb copr-watch ${new Results().start().path}`);
  await terminal.shows("%build");
  expect(await terminal.variable("alternate_on")).toBe("0");
});

test("the demo's screen is labelled as a demo", async () => {
  const terminal = await runInTerminal(["--demo"]);
  await terminal.shows("tilepress", /(?<![@/])\bdemo\b/i);
});

test("no target on a terminal is wrong usage", async () => {
  expect(await (await runInTerminal([])).exitCode()).toBe(2);
});
