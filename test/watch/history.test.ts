import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { faults } from "../support/copr/faults.ts";
import { type Copr, isApi, startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson } from "../support/fast.ts";
import { builder, makeTask } from "../support/logs.ts";
import { addFailed } from "../support/projects.ts";
import { Results } from "../support/results.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const cause = "a.cpp:3:1: error: ‘VERSION’ is not a member of ‘coreutils’";
const otherCause = "b.cpp:9:1: error: expected ‘;’ before ‘}’ token";

const withOldTools = (log: string) =>
  log.replaceAll("3.31.6-4", "3.30.0-1").replaceAll("1.13.1-2", "1.12.0-1").replaceAll("9.7-6", "9.6-1");
const oldTools = [
  { name: "coreutils", before: "9.6-1.fc43", after: "9.7-6.fc43" },
  { name: "cmake", before: "3.30.0-1.fc43", after: "3.31.6-4.fc43" },
  { name: "ninja-build", before: "1.12.0-1.fc43", after: "1.13.1-2.fc43" },
];

function addGood(copr: Copr, options = {}) {
  const build = copr.addBuild(options).succeed();
  for (const { results } of build.chroots) {
    results.builderLog.remove();
    results.builderLog.write(withOldTools(builder.succeeded(results.task)));
    results.builderLog.compress();
  }
  return build;
}

const historyOf = async (copr: Copr | undefined, ...args: string[]) => {
  const watch = await runJson(args, { copr });
  expect(watch.code).toBe(4);
  return watch.chroot()?.failure?.history;
};

test("a regression names the last good build and what differs, the suspect first", async () => {
  const copr = await startCopr();
  const good = addGood(copr);
  const { id } = addFailed(copr, "hello", cause);
  expect(await historyOf(copr, id)).toEqual({
    change: "regression",
    lastGoodBuild: good.task.id,
    previousBuild: good.task.id,
    changedPackages: oldTools,
  });
  const { stdout } = await run([id], { copr });
  for (const part of ["regression", good.pageUrl, "coreutils 9.6-1.fc43 → 9.7-6.fc43"]) {
    expect(stdout).toContain(part);
  }
});

test.each([
  ["same-cause", cause],
  ["new-cause", otherCause],
  ["failed-before", null],
])("after a failure it is %s, and is still compared with the last good build", async (change, earlierCause) => {
  const copr = await startCopr();
  const good = addGood(copr);
  const previous = earlierCause ? addFailed(copr, "hello", earlierCause) : copr.addBuild().endPruned("failed");
  expect(await historyOf(copr, addFailed(copr, "hello", cause).id)).toEqual({
    change,
    lastGoodBuild: good.task.id,
    previousBuild: previous.task.id,
    changedPackages: oldTools,
  });
});

test("other packages, chroots and directories, cancels and later builds are no history", async () => {
  const copr = await startCopr();
  addGood(copr, { package: "other" });
  addGood(copr, { chroots: ["epel-9-x86_64"] });
  addGood(copr, { dirname: "tools:pr:7" });
  copr.addBuild().start().cancel();
  copr.addBuild().failSource();
  const { id } = addFailed(copr, "hello", cause);
  addGood(copr);
  expect(await historyOf(copr, id)).toEqual({
    change: "first-build",
    lastGoodBuild: null,
    previousBuild: null,
    changedPackages: null,
  });
});

test("an old build is compared with the one before it, however many have come since", async () => {
  const copr = await startCopr();
  const good = addGood(copr);
  const { id } = addFailed(copr, "hello", cause);
  for (let later = 0; later < 60; later++) copr.addBuild().endPruned();
  expect(await historyOf(copr, id)).toMatchObject({ change: "regression", lastGoodBuild: good.task.id });
});

test("a pruned log costs one sentence", async () => {
  const copr = await startCopr();
  copr.addBuild().endPruned();
  const build = copr.addBuild().import();
  build.chroot().fail();
  const { id } = build;
  expect(await historyOf(copr, id)).toMatchObject({ change: "regression", changedPackages: null });
  const { stdout, stderr } = await run([id], { copr });
  expect([stdout.match(/gone|pruned/g), stderr]).toEqual([["gone"], ""]);
});

test.each([
  ["never answers", { kind: "hang" } as const],
  ["answers 503", faults["a 503"]],
])("a server that %s about the past delays the exit by at most 10 s", async (_, fault) => {
  const copr = await startCopr();
  const good = addGood(copr);
  const { id } = addFailed(copr, "hello", cause);
  const usual = await run([id], { copr });
  copr.intercept = ({ path }) => (path.includes("build/list") || path.includes(good.id) ? fault : undefined);
  const watch = await runJson([id], { copr });
  expect([watch.code, watch.chroot()?.failure?.history]).toEqual([4, null]);
  expect(watch.seconds - usual.seconds).toBeLessThanOrEqual(10);
});

test("a good build's log that is slow to come is not called gone", async () => {
  const copr = await startCopr();
  const good = addGood(copr);
  const { id } = addFailed(copr, "hello", cause);
  copr.intercept = (request) => (!isApi(request) && request.path.includes(good.id) ? { kind: "hang" } : undefined);
  const { stdout } = await run([id], { copr });
  expect(stdout).toContain(`build ${good.id} was good`);
  expect(stdout).toContain("has not come yet");
  expect(stdout).not.toContain("a log is gone");
});

test("the last good build's log is fetched once for all runs", async () => {
  const [copr, cacheDirectory] = [await startCopr(), scratchDirectory()];
  const good = addGood(copr);
  const { id } = addFailed(copr, "hello", cause);
  await run([id], { copr, cacheDirectory });
  copr.requests.length = 0;
  const { stdout } = await run([id], { copr, cacheDirectory });
  expect(stdout).toContain("ninja-build 1.12.0");
  expect(copr.requestsFor(good.id).filter((request) => !isApi(request))).toEqual([]);
});

describe("--against", () => {
  const goodLog = withOldTools(builder.succeeded(makeTask({ id: 8000001 })));
  const failedLog = () => scratchFile("new.log", builder.failed(makeTask(), cause));

  test.each([
    ["a log", () => scratchFile("old.log", goodLog)],
    ["a gzipped log with CRLF", () => scratchFile("old.gz", gzipSync(goodLog.replaceAll("\n", "\r\n")))],
    ["a directory", () => scratchFile("builder-live.log", goodLog).replace(/builder-live.log$/, "")],
  ])("compares with %s, offline", async (_, make) => {
    expect(await historyOf(undefined, "--against", make(), failedLog())).toMatchObject({
      change: "regression",
      lastGoodBuild: 8000001,
      changedPackages: oldTools,
    });
  });

  test("compares causes with a log that failed too", async () => {
    const changeAgainst = async (line: string) =>
      (await historyOf(undefined, "--against", new Results().start().fail(line).path, failedLog()))?.change;
    expect([await changeAgainst(cause), await changeAgainst(otherCause)]).toEqual(["same-cause", "new-cause"]);
  });

  test("calls no log good that stops short, and still compares its buildroot", async () => {
    const cut = scratchFile("cut.log", withOldTools(builder.untilBuild(makeTask({ id: 8000001 }))));
    expect(await historyOf(undefined, "--against", cut, failedLog())).toEqual({
      change: "first-build",
      lastGoodBuild: null,
      previousBuild: null,
      changedPackages: oldTools,
    });
  });

  test("takes a build in place of the last good one", async () => {
    const copr = await startCopr();
    const named = addGood(copr);
    copr.addBuild().succeed();
    const { id } = addFailed(copr, "hello", cause);
    expect(await historyOf(copr, "--against", named.id, id)).toMatchObject({
      lastGoodBuild: named.task.id,
      changedPackages: oldTools,
    });
  });

  test("refuses a path that is not there, and warns of a file that is no log", async () => {
    expectRefusal(await run(["--against", "./no/such.log", failedLog()]), "--against ./no/such.log");
    const watch = await runJson(["--against", scratchFile("notes.log", "milk\neggs\n"), failedLog()]);
    expect([watch.code, watch.chroot()?.warnings]).toEqual([4, [expect.stringMatching(/holds no log/)]]);
  });
});
