import { existsSync, readdirSync, readFileSync } from "node:fs";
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

const finishedBuilds = (count: number) =>
  Array.from({ length: count }, (_, index) => new Results(makeTask({ id: 9000200 + index })).start().succeed().path);

const linesOf = (path: string) => readFileSync(path, "utf8").split("\n").slice(0, -1);

function isRunning(pid: string): boolean {
  const stat = `/proc/${pid}/stat`;
  return existsSync(stat) && !/\) Z /.test(readFileSync(stat, "utf8"));
}

test("four commands run at a time, and the rest get their turn", async () => {
  const cwd = scratchDirectory();
  const events = scratchFile("events", "", cwd);
  const hook = "echo + $COPR_WATCH_BUILD_ID >>events; until [ -e go ]; do sleep 0.02; done; echo - >>events";
  const watch = await startJson(["--on-done", hook, ...finishedBuilds(9)], { cwd });
  await expect.poll(() => linesOf(events).length >= 4 && watch.snapshot?.state).toBe("succeeded");
  scratchFile("go", "", cwd);
  expect(await watch.exited).toBe(0);

  let running = 0;
  const counts = linesOf(events).map((event) => (event === "-" ? --running : ++running));
  expect(Math.max(...counts)).toBe(4);
  expect(new Set(linesOf(events).filter((event) => event !== "-")).size).toBe(9);
});

test.each([
  ["SIGTERM", 143],
  ["SIGINT", 130],
] as const)("%s ends the running commands with all that they started, and drops the rest", async (signal, code) => {
  const cwd = scratchDirectory();
  const pids = scratchFile("pids", "", cwd);
  const hook = [
    "trap 'echo $$ >>cleaned; exit' TERM INT",
    "env -i sleep 60 & echo $! >>pids",
    "(trap '' TERM; sleep 60 & echo $! >>pids)",
    "echo $$ >>pids; wait",
  ].join("\n");
  const watch = await startJson(["--on-done", hook, ...finishedBuilds(6)], { cwd });
  await expect.poll(() => linesOf(pids).length).toBe(12);
  watch.process.kill(signal);

  await expect.poll(() => watch.process.exitCode).toBe(code);
  await expect.poll(() => linesOf(pids).filter(isRunning)).toEqual([]);
  expect(linesOf(pids)).toHaveLength(12);
  expect(linesOf(join(cwd, "cleaned"))).toHaveLength(4);
});

test("the command stays in the session, and so keeps the terminal", async () => {
  const cwd = scratchDirectory();
  await runJson(["--on-done", "cut -d' ' -f6 /proc/self/stat /proc/$PPID/stat >sessions", ...finishedBuilds(1)], {
    cwd,
  });
  const [own, parents] = linesOf(join(cwd, "sessions"));
  expect(own).toMatch(/^\d+$/);
  expect(own).toBe(parents);
});
