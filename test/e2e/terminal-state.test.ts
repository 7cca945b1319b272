import { expect } from "vitest";
import { builder } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { Results } from "../support/results.ts";
import { openTerminal, type Terminal } from "../support/terminal.ts";

const test = testWith("tmux");

/** A screen that runs in a terminal with some history. */
async function watchBuilding() {
  const terminal = await openTerminal({ preload: "crash" });
  await terminal.tmux("select-pane", "-T", "my own title");
  await terminal.enter("seq -f 'history %g' 100");
  await terminal.exitCode();
  const modes = await terminal.modes();

  const results = new Results().start();
  await terminal.run([results.path]);
  await terminal.shows("%build", "unit4.cpp");
  return { terminal, modes, results };
}

test.each<[string, number, (terminal: Terminal) => unknown]>([
  ["q", 8, (terminal) => terminal.press("q")],
  ["Ctrl-C", 130, (terminal) => terminal.press("C-c")],
  ["SIGTERM", 143, (terminal) => terminal.signal("SIGTERM")],
  ["SIGHUP", 129, (terminal) => terminal.signal("SIGHUP")],
  ["a crash", 1, (terminal) => terminal.signal("SIGUSR2")],
])("%s exits %i and leaves the terminal as it was, title and scrollback included", async (_, code, end) => {
  const { terminal, modes } = await watchBuilding();
  await expect.poll(() => terminal.variable("pane_title")).toContain("hello");
  await end(terminal);
  expect(await terminal.exitCode()).toBe(code);
  expect(await terminal.modes()).toEqual(modes);
  expect((await terminal.history()).match(/^history \d+/gm)).toHaveLength(100);
});

test("a crash leaves its message where it can be read", async () => {
  const { terminal } = await watchBuilding();
  terminal.signal("SIGUSR2");
  await terminal.exitCode();
  expect(await terminal.history()).toContain("A staged crash");
});

test("Ctrl-Z gives the shell its terminal back, and fg resumes the screen and the keys", async () => {
  const { terminal, modes, results } = await watchBuilding();
  await terminal.press("C-z");
  await terminal.shows("Stopped");
  expect(await terminal.modes()).toEqual(modes);

  results.builderLog.append(builder.section("%check"));
  await terminal.enter("fg");
  await terminal.shows("@demo/tools", "%check");
  await terminal.press("q");
  expect(await terminal.exitCode()).toBe(8);
  expect(await terminal.modes()).toEqual(modes);
});

test("after a SIGSTOP from outside, fg brings back the screen and the keys", async () => {
  const { terminal, modes } = await watchBuilding();
  terminal.signal("SIGSTOP");
  await terminal.shows("Stopped");
  await terminal.enter("clear; fg");
  await terminal.shows("@demo/tools", "unit4.cpp");
  await terminal.press("?");
  await terminal.shows("wrap long lines");
  await terminal.press("q");
  expect(await terminal.exitCode()).toBe(8);
  expect(await terminal.modes()).toEqual(modes);
});

test.each<[string, (terminal: Terminal) => Promise<unknown>]>([
  ["Ctrl-Z", (terminal) => terminal.press("C-z")],
  ["SIGSTOP", async (terminal) => terminal.signal("SIGSTOP")],
  [
    "Ctrl-Z and bg",
    async (terminal) => {
      await terminal.press("C-z");
      await terminal.shows("Stopped");
      await terminal.enter("clear; bg; wait %1; jobs");
      await terminal.exitCode();
    },
  ],
])("the shell's kill ends a watch that %s has stopped", async (_, stop) => {
  const { terminal, modes } = await watchBuilding();
  await stop(terminal);
  await terminal.shows("Stopped");
  await terminal.enter("kill %1");
  await expect.poll(() => terminal.isRunning()).toBe(false);
  expect(await terminal.modes()).toEqual(modes);
});
