import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, run, runJson } from "../support/command.ts";
import { backend, builder, makeTask, rpmFiles, sourceTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const task = makeTask();
const goodLog = backend.render(backend.succeeded(task));

test("a backend log of any name gives the identity, the phases and the signed packages", async () => {
  const durations = {
    starting: 1,
    allocating: 20,
    preparing: 2,
    building: 600,
    collecting: 3,
    signing: 9,
    publishing: 16,
    finalizing: 4,
  };
  const log = backend.render(backend.succeeded(task, durations), Date.parse("2026-03-01T23:55:00.250Z"));
  const watch = await runJson([scratchFile("notes.txt", log)]);

  expect(watch.snapshot).toMatchObject({ schema: 1, state: "succeeded", errors: [] });
  expect(watch.build).toMatchObject({
    id: 9000123,
    owner: "@demo",
    project: "tools",
    package: "hello",
    version: "2.4.1-1",
  });
  expect(watch.chroot()).toMatchObject({
    name: "fedora-43-x86_64",
    state: "succeeded",
    phase: "done",
    attempt: 1,
    startedAt: "2026-03-01T23:55:00.250Z",
    endedAt: "2026-03-02T00:05:55.250Z",
    elapsedSeconds: 655,
    predictedSeconds: 900,
    timeoutSeconds: 18000,
    failure: null,
    warnings: [],
  });
  expect(watch.chroot()?.phases.slice(0, 8)).toMatchObject(
    Object.entries(durations).map(([name, seconds]) => ({ name, seconds })),
  );
  expect(watch.chroot()?.signed).toEqual([
    { file: rpmFiles(task)[0], name: "hello", version: "2.4.1", release: "1.fc43", arch: "x86_64" },
    { file: rpmFiles(task)[1], name: "hello-libs", version: "2.4.1", release: "1.fc43", arch: "x86_64" },
    { file: rpmFiles(task)[2], name: "hello", version: "2.4.1", release: "1.fc43", arch: "src" },
  ]);
  expect(watch.code).toBe(0);
});

test("elapsed runs on while the log is quiet, in any time zone", async () => {
  const startMs = Date.now() - 3600_000;
  const log = backend.render(backend.untilBuilding(task, { building: 65 }), startMs);
  const watch = await runJson(["--once", scratchFile("backend.log", log)], { env: { TZ: "Asia/Kathmandu" } });
  expect(watch.chroot()?.startedAt).toBe(new Date(startMs).toISOString());
  expect(watch.chroot()?.elapsedSeconds).toBeGreaterThanOrEqual(3600);
  expect(watch.chroot()?.elapsedSeconds).toBeLessThan(3700);
});

test("a source build is the chroot srpm-builds, and signs nothing", async () => {
  const watch = await runJson([new Results(sourceTask(task)).start().succeed().path]);
  expect(watch.build).toMatchObject({ id: task.id, package: "hello", version: "2.4.1-1" });
  expect(watch.chroot()).toMatchObject({ name: "srpm-builds", state: "succeeded", signed: [], predictedSeconds: null });
});

test.each([
  ["a directory", (results: Results) => results.path],
  ["backend.log", (results: Results) => results.backendLog.path],
  ["builder-live.log", (results: Results) => results.builderLog.path],
  ["a directory of gzipped logs", (results: Results) => results.compress().path],
  ["builder-live.log.gz", (results: Results) => `${results.compress().builderLog.path}.gz`],
  ["backend.log, gzipped since,", (results: Results) => results.compress().backendLog.path],
])("%s brings in both logs", async (_, target) => {
  const watch = await runJson(["--once", target(new Results().start())]);
  expect(watch.chroot()).toMatchObject({
    state: "running",
    phase: "building",
    predictedSeconds: 900,
    stage: "%build",
    progress: { done: 4, total: 10 },
  });
  expect(watch.code).toBe(8);
});

test("a sibling that names another build is ignored with a warning", async () => {
  const results = new Results().start().fail();
  results.builderLog.write(builder.failed(makeTask({ id: 777, package: "other" })));
  const watch = await runJson([results.backendLog.path]);
  expect(watch.build).toMatchObject({ id: task.id, package: "hello", state: "failed" });
  expect(watch.chroot()?.failure?.log).toBe(results.backendLog.path);
  expect(watch.chroot()?.warnings).toEqual([expect.stringMatching(/builder-live\.log|777/)]);
});

test.each(["9000123", "someone/project"])("an existing path wins over the reading of %s as a name", async (name) => {
  const cwd = scratchDirectory();
  scratchFile(name, goodLog, cwd);
  expect((await runJson([name], { cwd })).code).toBe(0);
});

test.each([
  ["a missing file", () => join(scratchDirectory(), "absent.log"), /--wait/],
  ["a file that is no Copr log", () => scratchFile("shopping.txt", "eggs\nflour\nmilk\n"), /not.* log/],
  ["a binary file", () => scratchFile("noise.bin", Buffer.alloc(100_000, "\x7fELF\0\xff", "latin1")), /not.* log/],
  ["a directory without logs", scratchDirectory, /backend\.log/],
])("%s gives one line with the target and the cause", async (_, makeTarget, cause) => {
  const target = makeTarget();
  expectRefusal(await run([target]), target, cause);
});

test("a bad target is reported while the others go on", async () => {
  const watch = await runJson(["./absent.log", scratchFile("good.log", goodLog)]);
  expect(watch.snapshot?.errors).toEqual([expect.stringContaining("absent.log")]);
  expect(watch.build?.state).toBe("succeeded");
  expectRefusal(watch, "absent.log");
});

test("a failed chroot outranks a bad target in the exit code", async () => {
  expect((await runJson(["./absent.log", new Results().start().fail().path])).code).toBe(4);
});
