import { expect, onTestFinished } from "vitest";
import { quickly } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { testWith } from "../support/programs.ts";
import { Results } from "../support/results.ts";
import { openTerminal, runInTerminal, type Terminal } from "../support/terminal.ts";

const test = testWith("tmux");

// BEL also ends operating system commands, such as the one that sets the title.
const bells = (terminal: Terminal) =>
  terminal
    .output()
    .replaceAll(/\x1b\][^\x07\x1b]*(\x07|\x1b+\\)/g, "")
    .split("\x07").length - 1;

test.each(["tui", "plain"])(
  "--notify rings at the first failure and at the verdict in the %s format",
  async (format) => {
    const build = (await startCopr()).addBuild({ chroots: ["a-1-x86_64", "b-1-x86_64", "c-1-x86_64"] }).start();
    const terminal = await runInTerminal(["--notify", "--format", format, ...quickly, build.pageUrl]);
    await terminal.shows("%build");
    expect(bells(terminal)).toBe(0);

    build.chroot("a-1-x86_64").fail();
    await expect.poll(() => bells(terminal)).toBe(1);
    build.chroot("b-1-x86_64").fail("io.c:1:1: error: a second failure");
    await terminal.shows("a second failure");
    build.succeed();
    await terminal.exitCode();
    await expect.poll(() => bells(terminal)).toBe(2);
  },
);

test("the notification is wrapped so that it passes through tmux", async () => {
  const results = new Results().start();
  const terminal = await runInTerminal(["--notify", results.path]);
  await terminal.shows("%build");
  results.succeed();
  await expect.poll(() => terminal.output()).toMatch(/\x1bPtmux;\x1b\x1b\](9|99|777);[^\x07]*hello[^\x07]*succeeded/);
});

test("without --notify nothing rings", async () => {
  const results = new Results().start();
  const terminal = await runInTerminal([results.path]);
  await terminal.shows("%build");
  results.fail();
  await expect.poll(() => terminal.output()).toContain("exit 4");
  expect(bells(terminal)).toBe(0);
});

test("from a hidden window the bell reaches the terminal, and so does the notification where tmux allows all", async () => {
  const results = new Results().start();
  const terminal = await openTerminal();
  const inner = (...args: string[]) => terminal.tmux("-L", "inner", ...args);
  await terminal.enter(`TMUX= tmux -L inner new-session 'copr-watch --notify --stay ${results.path}'`);
  await terminal.shows("%build");
  onTestFinished(async () => void (await inner("kill-server")));
  // tmux knows this value from 3.4 on.
  const passesAll = await inner("set", "-g", "allow-passthrough", "all").then(
    () => true,
    () => false,
  );
  await inner("new-window");
  await terminal.hides("%build");

  results.succeed();
  await expect.poll(() => bells(terminal)).toBe(1);
  const hasNotification = () => /\x1b\]9;copr-watch: [^\x07]*hello[^\x07]*succeeded/.test(terminal.output());
  await expect.poll(hasNotification).toBe(passesAll);
});
