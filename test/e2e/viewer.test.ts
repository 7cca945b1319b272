import { readdirSync } from "node:fs";
import { expect } from "vitest";
import { quickly } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { backend, builder } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { Results } from "../support/results.ts";
import { runInTerminal, type Terminal } from "../support/terminal.ts";

const test = testWith("tmux");
const firstLine = "Permanently added";
const excerpt = "return salutation + name;";

/** The viewer on a log that runs, and ends with step 300 of 900. */
async function viewRunning(results = new Results(), target = results.path) {
  results.start().builderLog.append(builder.ninja(5, 300, 900));
  const terminal = await runInTerminal(["--log", ...quickly, target]);
  await terminal.shows("builder-live.log", "[300/900]");
  return { results, terminal };
}

async function search(terminal: Terminal, text: string): Promise<void> {
  await terminal.press("/");
  await terminal.type(text);
  await terminal.press("Enter");
}

test("l opens the log, tab switches between the two logs, and esc goes back", async () => {
  const terminal = await runInTerminal([new Results().start().path]);
  await terminal.shows("rpmeta", "unit4.cpp");
  await terminal.press("l");
  await terminal.hides("publishing");
  await terminal.shows("builder-live.log", "unit4.cpp");
  await terminal.press("Tab");
  await terminal.shows("backend.log", "Starting remote build");
  await terminal.press("Tab");
  await terminal.shows("unit4.cpp");
  await terminal.press("Escape");
  await terminal.shows("publishing");
});

test("the keys scroll by line, by page and to either end", async () => {
  const { terminal } = await viewRunning();
  for (const [back, forth] of [
    ["k", "j"],
    ["Up", "Down"],
    ["PageUp", "PageDown"],
  ] as const) {
    await terminal.press(back);
    await terminal.hides("[300/900]");
    await terminal.shows(back === "PageUp" ? "[260/900]" : "[299/900]");
    await terminal.press(forth);
    await terminal.shows("[300/900]");
  }
  await terminal.press("g");
  await terminal.shows(firstLine);
  await terminal.press("G");
  await terminal.shows("[300/900]");
});

test("the viewer follows a remote log, stays put once scrolled, and follows again on f", async () => {
  const copr = await startCopr();
  const remote = copr.addResults();
  const { results, terminal } = await viewRunning(remote, remote.url);
  results.builderLog.append(builder.ninja(301, 400, 900));
  await terminal.shows("[400/900]");

  await terminal.press("g");
  await terminal.shows(firstLine);
  results.builderLog.append(builder.ninja(401, 500, 900));
  await copr.polled("builder-live.log", 4);
  expect(await terminal.screen()).toContain(firstLine);

  await terminal.press("f");
  await terminal.shows("[500/900]");
  expect(readdirSync(terminal.home).filter((name) => name.includes("copr-watch"))).toEqual([]);
});

test("the chroot is still watched while its remote log is viewed", async () => {
  const copr = await startCopr();
  const remote = copr.addResults();
  const { terminal } = await viewRunning(remote, remote.url);
  await copr.polled("builder-live.log", 10);
  remote.record(backend.cancelEnding(remote.task));
  await expect.poll(() => terminal.variable("pane_title")).toContain("canceled");
});

test("scrolling by a line sends about a line, and tmux shows what a fresh draw does", async () => {
  const { terminal } = await viewRunning();
  await terminal.press("k");
  await terminal.hides("[300/900]");
  const sentBefore = terminal.output().length;
  await terminal.press("k");
  await terminal.hides("[299/900]");
  await expect.poll(() => terminal.output().length).toBeGreaterThan(sentBefore);
  expect(terminal.output().length - sentBefore).toBeLessThan(300);

  await terminal.press("C-u", "j", "j", "C-u", "C-d", "k");
  const scrolled = await terminal.shows(/\[285\/900\].*\n.*help/);
  await terminal.press("?");
  await terminal.hides("[285/900]");
  await terminal.press("Escape");
  await expect.poll(() => terminal.screen()).toBe(scrolled);
});

test("a remote log that the watch has read is not downloaded to be viewed, nor to be viewed again", async () => {
  const copr = await startCopr();
  const terminal = await runInTerminal(["--stay", copr.addResults().start().fail().compress().url]);
  await terminal.shows("salutation", "finished");
  const requests = copr.requests.length;
  for (const [key, file] of [
    ["l", "builder-live.log"],
    ["Tab", "backend.log"],
    ["Tab", "builder-live.log"],
  ] as const) {
    await terminal.press(key);
    await terminal.shows(new RegExp(`${file}.*line [1-9]`));
  }
  expect(copr.requests).toHaveLength(requests);
});

test("w wraps long lines, and unwraps them", async () => {
  const { results, terminal } = await viewRunning();
  results.builderLog.append(`near-end ${"-Wall ".repeat(20)}far-end\n`);
  expect(await terminal.shows("near-end")).not.toContain("far-end");
  await terminal.press("w");
  await terminal.shows("far-end");
  await terminal.press("w");
  await terminal.hides("far-end");
});

test("/ searches, and n and N go to the next and the previous match", async () => {
  const { terminal } = await viewRunning();
  await terminal.press("g");
  await terminal.shows(firstLine);
  await search(terminal, "50/900]");
  await terminal.shows("[50/900]");
  await terminal.press("n");
  await terminal.shows("[150/900]");
  await terminal.press("n");
  await terminal.shows("[250/900]");
  await terminal.press("N");
  await terminal.shows("[150/900]");
});

test("a search that finds nothing says so, and the keys in its text do not act", async () => {
  const { terminal } = await viewRunning();
  await search(terminal, "quagga?");
  await terminal.shows(/not found|no match/i, "[300/900]");
});

test("[ and ] jump between stages", async () => {
  const { results, terminal } = await viewRunning();
  results.builderLog.append(builder.section("%install") + builder.ninja(1, 100, 100));
  results.builderLog.append(builder.section("%check") + builder.ninja(1, 200, 200));
  await terminal.shows("[200/200]");
  for (const [key, stage] of [
    ["[", "%check"],
    ["[", "%install"],
    ["[", "%build"],
    ["]", "%install"],
  ] as const) {
    await terminal.press(key);
    await terminal.shows(`Executing(${stage})`);
  }
});

test("the verdict does not close a log that is being read, and e then jumps to the cause", async () => {
  const { results, terminal } = await viewRunning();
  await terminal.press("g");
  await terminal.shows(firstLine);
  results.fail().compress();
  await terminal.shows(firstLine, /failed|✗/);
  await terminal.press("e");
  await terminal.shows(excerpt);
  await terminal.press("q");
  expect(await terminal.exitCode()).toBe(4);
});

test("y copies the cause and its link with OSC 52", async () => {
  const results = (await startCopr()).addResults().start().fail().compress();
  const terminal = await runInTerminal(["--log", results.url]);
  await terminal.tmux("set", "-s", "set-clipboard", "on");
  await terminal.shows(excerpt, "unit4.cpp");
  await terminal.press("y");
  await expect.poll(() => terminal.tmux("show-buffer")).toContain("‘salutation’ was not declared");
  expect(await terminal.tmux("show-buffer")).toContain(results.builderLog.url);
});

test.each(["path", "url"] as const)(
  "a gzipped log of 40 MB opens at its cause under a small heap, and a search finds a line far from it, by %s",
  async (kind) => {
    const results = (await startCopr()).addResults().start();
    results.builderLog.append(builder.ninja(5, 100_000, 600_000) + builder.compileError());
    results.builderLog.append(builder.ninja(100_001, 550_000, 600_000));
    expect(results.fail("late.c:1:1: error: an echo").builderLog.size).toBeGreaterThan(40e6);

    const env = { NODE_OPTIONS: "--max-old-space-size=64" };
    const terminal = await runInTerminal(["--log", results.compress()[kind]], { env });
    await terminal.shows(excerpt, "[100000/600000]");
    await search(terminal, "unit512345.cpp");
    await terminal.shows("[512345/600000]");
    await terminal.press("g");
    await terminal.shows(firstLine);
  },
);
