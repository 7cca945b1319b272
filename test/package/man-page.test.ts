import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import { helpSections } from "../../src/cli/program.ts";
import { bindingsIn, keyGroups } from "../../src/ui/keys.ts";
import { run } from "../support/command.ts";
import { testWith } from "../support/programs.ts";
import { distPath, longOptions, projectPath } from "./dist.ts";

const test = testWith("man");

function render(locale = "C.UTF-8") {
  const env = { PATH: process.env.PATH, LANG: locale, MANWIDTH: "80" };
  return spawnSync("man", ["--warnings=w", "--local-file", distPath("man/copr-watch.1")], { env, encoding: "utf8" });
}

const section = (title: string) => render().stdout.match(new RegExp(`^${title}\n(?:(?: .*)?\n)+`, "m"))?.[0] ?? "";

test.each(["C.UTF-8", "C"])("renders in 80 columns without a warning in the locale %s", (locale) => {
  const { stdout, stderr, status } = render(locale);
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  expect(stdout).toContain("copr-watch - watch Fedora Copr builds");
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test("has an entry for every option", () => {
  const entries = [...section("OPTIONS").matchAll(/^ {7}(?:-\w, )?(--[\w-]+)/gm)].map(([, option]) => option);
  expect(entries).toContain("--format");
  expect(entries).toEqual(longOptions);
});

test("has the targets, exit codes and examples of --help, in characters that can be pasted", () => {
  const page = render().stdout;
  for (const [term] of helpSections.flatMap(({ rows }) => rows)) expect(page).toContain(`       ${term}`);
});

test("has every key, with what it does", () => {
  const text = section("KEYS").replace(/\s+/g, " ").toLowerCase();
  for (const { commands, help } of keyGroups.flatMap(bindingsIn)) {
    const keys = Object.values(commands).flat();
    const names = keys.map((key) => key.trim() || "space").join(" ") || help[0];
    expect(text).toContain(` ${names} ${help[1]}. `.toLowerCase());
  }
});

test("names exactly the variables that --on-done sets", async () => {
  const variablesIn = (text: string) => text.match(/COPR_WATCH_[A-Z_]+/g)?.sort();
  const { stderr } = await run(["--on-done", "env", projectPath("fixtures/demo/single")]);
  expect(stderr).toContain("COPR_WATCH_STATE=succeeded");
  expect(variablesIn(section("ENVIRONMENT").split("Set for the --on-done")[1])).toEqual(variablesIn(stderr));
});
