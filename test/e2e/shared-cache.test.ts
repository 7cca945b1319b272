import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { Command, runJson, startJson } from "../support/command.ts";
import { type Copr, isApi, startCopr } from "../support/copr.ts";
import { cleanEnvironment, commandPath } from "../support/environment.ts";
import { addFailed, project } from "../support/projects.ts";
import { scratchDirectory } from "../support/scratch.ts";

const triage = ["--all", "--once", project];
const causes = [{ count: 5, summary: "missing zlib.h" }];
const logRequests = (copr: Copr) => copr.requests.filter((request) => !isApi(request)).length;

async function withFailures() {
  const copr = await startCopr();
  for (const name of "abcde") addFailed(copr, name, "a.c:1:10: fatal error: zlib.h: No such file or directory");
  const home = scratchDirectory();
  return { copr, options: { copr, env: { XDG_CACHE_HOME: home } }, shelf: `${home}/copr-watch/logs` };
}

test("two processes fill one cache at once, and a third needs no log", async () => {
  const { copr, options } = await withFailures();
  const watches = await Promise.all([runJson(triage, options), runJson(triage, options)]);
  copr.requests.length = 0;
  watches.push(await runJson(triage, options));
  expect(watches.map(({ snapshot }) => snapshot?.causes)).toMatchObject([causes, causes, causes]);
  expect(logRequests(copr)).toBe(0);
});

test("a process that is killed in the middle of a write leaves nothing that misleads the next", async () => {
  const { options, shelf } = await withFailures();
  const killed = await startJson(triage, { ...options, preload: "die-writing" });
  expect(await killed.exited).toBe(137);
  expect(readdirSync(shelf).filter((name) => name.endsWith(".draft"))).toHaveLength(1);
  expect((await runJson(triage, options)).snapshot?.causes).toMatchObject(causes);
});

test("a disk that takes no more costs nothing but the cache, and is left without half files", async () => {
  const { options, shelf } = await withFailures();
  const env = await cleanEnvironment(options);
  // With this limit each write to a file fails half way, as on a full disk.
  const script = 'trap "" XFSZ; exec prlimit --fsize=100 "$@"';
  const watch = new Command(
    spawn("sh", ["-c", script, "sh", process.execPath, commandPath, "--json", ...triage], { env }),
  );
  expect([await watch.exited, watch.stderr]).toEqual([4, ""]);
  expect(watch.snapshot?.causes).toMatchObject(causes);
  expect(readdirSync(shelf)).toEqual([]);
});
