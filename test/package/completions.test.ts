import { execFileSync } from "node:child_process";
import { describe, expect } from "vitest";
import { shellWord } from "../../src/text/words.ts";
import { testWith } from "../support/programs.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";
import { openTerminal, type Terminal } from "../support/terminal.ts";
import { distPath, longOptions } from "./dist.ts";

const logName = "builder-live.log.gz";

const completions = [
  ["--fail", "--fail-fast"],
  ["--format j", "--format json"],
  ["--format=pl", "--format=plain"],
  ["--demo=m", "--demo=matrix"],
  ["--on-done copr-wat", "--on-done copr-watch"],
  ["builder", logName],
  ["--once -r x builder", `--once -r x ${logName}`],
  ["hel", "hello.spec"],
  ["al", "alice/"],
  ["--against builder", `--against ${logName}`],
  ["--timeout builder", "--timeout builder"],
] as const;

/** bash and zsh complete only in their line editors, so these tests press Tab in a terminal. */
describe.each(["bash", "zsh"] as const)("%s", (shell) => {
  const test = testWith("tmux", shell);

  test("completes options, their values and files", async () => {
    const terminal = await openShell(shell);
    for (const [typed, completed] of completions) {
      // The mark shows that the shell is done with the Tab, even if that changed nothing.
      await terminal.type(`copr-watch ${typed}\t%`);
      await terminal.shows(new RegExp(`copr-watch ${completed} ?%$`, "m"));
      await terminal.press("C-u");
    }
  });

  test.each([
    ["--", longOptions],
    ["--format=", ["tui", "plain", "json", "line"]],
    ["--demo=", ["single", "matrix"]],
  ])("lists what can follow %s", async (typed, candidates) => {
    const terminal = await openShell(shell);
    await terminal.type(`copr-watch ${typed}${shell === "bash" ? "\t\t" : "\t"}`);
    await terminal.shows(...candidates);
  });
});

describe("fish", () => {
  const test = testWith("fish");

  test("completes options, their values and files", () => {
    for (const [typed, completed] of completions) {
      const lastWord = completed.split(" ").slice(-1);
      expect(fishCandidates(typed), typed).toEqual(typed === completed ? [] : lastWord);
    }
  });

  test("lists every option, and the choices of --demo", () => {
    expect(fishCandidates("--").map((option) => option.replace(/=$/, ""))).toEqual(expect.arrayContaining(longOptions));
    expect(fishCandidates("--demo=")).toEqual(["--demo=matrix", "--demo=project", "--demo=single"]);
  });
});

function furnish(home: string): void {
  for (const name of [logName, "hello.spec"]) scratchFile(name, "", home);
  scratchFile(".config/copr", "[copr-cli]\nusername = alice\ntoken = also-secret\n", home);
}

async function openShell(shell: "bash" | "zsh"): Promise<Terminal> {
  const terminal = await openTerminal({ columns: 160, rows: 50 });
  const setup =
    shell === "bash"
      ? `source ${shellWord(distPath("completions/copr-watch.bash"))}`
      : `fpath+=(${shellWord(distPath("completions"))}); autoload compinit; compinit -u -D; bindkey -e`;
  furnish(terminal.home);
  scratchFile(`.${shell}rc`, `${setup}\nPS1='ready> '\n`, terminal.home);
  await terminal.enter(`exec ${shell}`);
  await terminal.shows("ready>");
  return terminal;
}

function fishCandidates(typed: string): string[] {
  const home = scratchDirectory();
  furnish(home);
  const script = 'function copr-watch; end; source $argv[1]; complete --do-complete "copr-watch $argv[2]"';
  const args = ["--no-config", "--command", script, "--", distPath("completions/copr-watch.fish"), typed];
  const output = execFileSync("fish", args, { cwd: home, env: { PATH: process.env.PATH, HOME: home } });
  return String(output).match(/^[^\t\n]+/gm) ?? [];
}
