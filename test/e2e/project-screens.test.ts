import { expect } from "vitest";
import { quickly } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { testWith } from "../support/programs.ts";
import { addFailed, addFinished, project } from "../support/projects.ts";
import { runInTerminal } from "../support/terminal.ts";

const test = testWith("tmux");
const chroots = ["fedora-43-aarch64", "fedora-43-x86_64"];

async function startRebuild() {
  const copr = await startCopr();
  for (const name of ["ant", "jsoup"]) addFailed(copr, name, undefined, { chroots });
  addFinished(copr, 3, "fine", { chroots });
  return { copr, target: [...quickly, "--copr-url", copr.url, project] };
}

test("--all starts on the grid, stays after the verdict, and leads from a cause to its log", async () => {
  const { target } = await startRebuild();
  const terminal = await runInTerminal(["--all", ...target]);
  await terminal.shows("5 packages", /ant +✗ +✗ .*‘salutation’/, /jsoup +✗ +✗ .*‘salutation’/, /fine-2 +✓ +✓/);
  await terminal.press("c");
  await terminal.shows(/4 .*‘salutation’.*ant, jsoup/);
  await terminal.press("Enter", "G", "Enter");
  await terminal.shows(/^ jsoup/, "Compile error");
  await terminal.press("e");
  await terminal.shows("builder-live.log", "return salutation + name;");
  await terminal.press("Escape", "Escape", "Escape", "Escape");
  await terminal.shows("5 packages");
  await terminal.press("q");
  expect(await terminal.exitCode()).toBe(4);
});

test("without --all the screen names what it leaves out, and the verdict does not close the grid", async () => {
  const { copr, target } = await startRebuild();
  const running = copr.addBuild({ package: "mesa", chroots }).start();
  const terminal = await runInTerminal(target);
  await terminal.shows(/2 failed packages.*--all/, /x86_64.*%build/);
  await terminal.press("a");
  await terminal.shows(/jsoup .*‘salutation’/, /mesa +▶ +▶ +%build \S+\/15m 40%/);
  running.succeed();
  await terminal.shows(/mesa +✓ +✓/, "finished");
  await terminal.press("Escape");
  await terminal.shows(/closes in \d+s/);
  await terminal.press("q");
  expect(await terminal.exitCode()).toBe(0);
});

test("--demo=project leads from the grid to a cause, to what changed, to a bug report", async () => {
  const terminal = await runInTerminal(["--demo=project", "--speed", "2000"]);
  await terminal.shows(/^ +demo .*150 packages/, /rawhide +f43 +epel-10/);
  await terminal.press("c");
  await terminal.shows("8 causes", /15 .*set but not used/, "d changes");
  await terminal.press("d");
  await terminal.shows(/regression: build \d+ was good/, /›gcc +15\S+ +→ 16/, "y copy");
  await terminal.press("y");
  await expect.poll(() => terminal.copied()).toMatch(/set but not used[\s\S]*gcc.*15.*16/);
});
