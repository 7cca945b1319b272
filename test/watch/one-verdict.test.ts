// A chroot has one verdict, whether it is reached by its build's id or by `--all`, and from the cache or not.
import { describe, expect, test } from "vitest";
import { answer, faults } from "../support/copr/faults.ts";
import { json } from "../support/copr/reply.ts";
import { type Copr, startCopr } from "../support/copr.ts";
import { run, runJson } from "../support/fast.ts";
import { backend } from "../support/logs.ts";
import { addFailed, addFinished, project } from "../support/projects.ts";
import { scratchDirectory } from "../support/scratch.ts";

const all = (copr: Copr, cacheDirectory?: string) => runJson(["--all", "--once", project], { copr, cacheDirectory });

test.each([
  ["a cancel", backend.cancelEnding, { state: "canceled", failure: null }],
  ["a lost builder", backend.hostsExhaustedEnding, { failure: { kind: "infrastructure", blame: "copr" } }],
  ["a timeout", backend.timeoutEnding, { failure: { kind: "timeout" } }],
])("%s in backend.log outranks a compile error, by id and with --all", async (_, ending, expected) => {
  const copr = await startCopr();
  const build = copr.addBuild().start();
  build.chroot().failBecause(ending);
  for (const watch of [await runJson([build.id], { copr }), await all(copr)]) {
    expect(watch.chroot()).toMatchObject(expected);
  }
});

test("a chroot that was never built has its source stage's cause, by id and with --all", async () => {
  const copr = await startCopr();
  const { id } = copr.addBuild({ isPackageKnown: true }).failSource();
  const [byId, byTable] = [await runJson([id], { copr }), await all(copr)];
  expect(byId.chroot()?.failure).toMatchObject({ kind: "source", summary: expect.stringContaining("gone.git") });
  expect(byTable.chroot()?.failure).toEqual(byId.chroot()?.failure);
});

test("the status line tells a cancel from a failure", async () => {
  const copr = await startCopr();
  addFinished(copr, 1, "good");
  const build = copr.addBuild().start();
  build.chroot().cancel();
  build.isCanceled = true;
  expect((await run(["--all", "--format", "line", project], { copr })).stdout).toBe("tools 1✓ 1!\n");
});

test("a chroot that had failed before its build was canceled has still failed", async () => {
  const copr = await startCopr();
  const build = copr.addBuild({ chroots: ["fedora-43-x86_64", "fedora-43-s390x"] }).start();
  build.chroot().fail();
  build.cancel();
  for (const watch of [await runJson([build.id], { copr }), await all(copr)]) {
    expect(watch.states).toMatchObject({ "fedora-43-x86_64": "failed", "fedora-43-s390x": "canceled" });
  }
});

test("a build that is named by its id and by its results URL counts once", async () => {
  const copr = await startCopr();
  const build = addFailed(copr, "hello");
  const { snapshot } = await runJson([build.chroot().results.url, build.id], { copr });
  expect(snapshot?.builds.map(({ chroots }) => chroots.map(({ name }) => name))).toEqual([
    ["srpm-builds", "fedora-43-x86_64"],
  ]);
  expect(snapshot?.causes).toMatchObject([{ count: 1 }]);
});

describe("--against a project", () => {
  const historyIn = async (copr: Copr) =>
    (await runJson(["--all", "--against", "@demo/control", project], { copr })).chroot()?.failure?.history;

  test.each([false, true])("has no result where that build was canceled (pruned: %s)", async (isPruned) => {
    const copr = await startCopr();
    addFailed(copr, "hello");
    const other = copr.addBuild({ project: "control" }).start();
    const { results } = other.chroot().cancel();
    other.isCanceled = true;
    if (isPruned) results.prune();
    expect(await historyIn(copr)).toBeNull();
  });

  test("compares buildroots with a fork, for which the table has no URL", async () => {
    const copr = await startCopr();
    addFailed(copr, "hello");
    copr.addBuild({ project: "control" }).succeed().chroot().end("forked");
    expect(await historyIn(copr)).toMatchObject({ change: "regression", changedPackages: [] });
  });
});

describe("the cache", () => {
  test("does not keep a passing 404", async () => {
    const [copr, cache] = [await startCopr(), scratchDirectory()];
    addFailed(copr, "hello");
    copr.intercept = ({ path }) => (path.includes("builder-live") ? faults["a 404"] : undefined);
    expect((await all(copr, cache)).chroot()).toMatchObject({ warnings: [expect.stringContaining("gone")] });
    copr.intercept = () => undefined;
    expect((await all(copr, cache)).chroot()).toMatchObject({ failure: { kind: "compile" }, warnings: [] });
  });

  test("does not keep a passing 500 of the route that locates a source log", async () => {
    const [copr, cache] = [await startCopr(), scratchDirectory()];
    copr.addBuild({ isPackageKnown: true }).failSource();
    copr.intercept = ({ path }) => (path.includes("source-chroot") ? answer(json({ error: "a bug" }, 500)) : undefined);
    expect((await all(copr, cache)).chroot()?.failure?.kind).toBe("unknown");
    copr.intercept = () => undefined;
    expect((await all(copr, cache)).chroot()?.failure?.summary).toContain("gone.git");
  });
});
