import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runJson, startJson } from "../support/command.ts";
import { startCopr } from "../support/copr.ts";
import { makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

test("the command gets the result in variables and as JSON, and cannot change the exit code", async () => {
  const cwd = scratchDirectory();
  const hook = "env | grep ^COPR_WATCH_ >variables; cat >input; exit 0";
  const watch = await runJson(["--on-done", hook, new Results().start().fail().path], { cwd });

  const variables = readFileSync(join(cwd, "variables"), "utf8");
  for (const value of ["9000123", "hello", "failed"]) expect(variables).toContain(`=${value}\n`);
  expect(JSON.stringify(JSON.parse(readFileSync(join(cwd, "input"), "utf8")))).toContain('"kind":"compile"');
  expect(watch.code).toBe(4);
});

test("a command that fails and prints spoils neither the exit code nor the JSON", async () => {
  const watch = await runJson(["--on-done", "echo chatter; exit 9", new Results().start().succeed().path]);
  expect(watch.snapshots.at(-1)?.state).toBe("succeeded");
  expect(watch.code).toBe(0);
});

test("the command runs once per build, as soon as that build is finished", async () => {
  const copr = await startCopr();
  const [first, second] = [copr.addBuild({ chroots: ["a-1-x86_64", "b-1-x86_64"] }).succeed(), copr.addBuild().start()];
  const calls = scratchFile("calls", "");
  const watch = await startJson(["--on-done", `echo call >>${calls}`, first.id, second.id], { copr });
  await expect.poll(() => readFileSync(calls, "utf8")).toBe("call\n");

  second.succeed();
  await watch.exited;
  expect(readFileSync(calls, "utf8")).toBe("call\ncall\n");
});

test("the command does not run for an unfinished build", async () => {
  const cwd = scratchDirectory();
  await runJson(["--once", "--on-done", "touch ran", new Results().start().path], { cwd });
  expect(readdirSync(cwd)).toEqual([]);
});

test("shell syntax in a package name stays text", async () => {
  const cwd = scratchDirectory();
  const { path } = new Results(makeTask({ package: "a;$(>b)" })).start().succeed();
  await runJson(["--on-done", "env >variables", path], { cwd });
  expect(readdirSync(cwd)).toEqual(["variables"]);
});
