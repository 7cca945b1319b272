// A build counts however old it is, whenever its id appears, and without a package's name.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { serveRecorded } from "../support/copr/recorded.ts";
import { type Copr, startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, startJson } from "../support/fast.ts";
import { addFailed, addFinished, countsOf, project } from "../support/projects.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const daySeconds = 24 * 3600;

/** Adds good builds until the list has two pages, and spreads all of them over two months. */
function buryUnderTwoMonths(copr: Copr): void {
  addFinished(copr, 1498, "good");
  const { builds } = copr.project();
  for (const [index, build] of builds.entries())
    build.submittedOn -= Math.round(60 * daySeconds * (1 - index / builds.length));
}

describe("behind two months of good builds, with a cold cache and a warm one", () => {
  const codesOf = async (copr: Copr, ...flags: string[]) => {
    const cacheDirectory = scratchDirectory();
    const codeOf = async () => (await run([...flags, project], { copr, cacheDirectory })).code;
    return [await codeOf(), await codeOf()];
  };

  test("an unfinished build counts", async () => {
    const copr = await startCopr();
    copr.addBuild({ listsChrootsLate: true });
    buryUnderTwoMonths(copr);
    expect(await codesOf(copr, "--once")).toEqual([8, 8]);
  });

  test("a failed source build counts", async () => {
    const copr = await startCopr();
    copr.addBuild({ isPackageKnown: true, listsChrootsLate: true }).failSource();
    buryUnderTwoMonths(copr);
    expect(await codesOf(copr, "--all", "--once")).toEqual([4, 4]);
  });

  test("a cancel that left its chroots pending does not take over", async () => {
    const copr = await startCopr();
    copr.addBuild().import().isCanceled = true;
    buryUnderTwoMonths(copr);
    expect(await codesOf(copr, "--timeout", "1h")).toEqual([0, 0]);
    expect(await codesOf(copr, "--all", "--timeout", "1h")).toEqual([4, 4]);
  });
});

describe("a source build that failed before its package had a name", () => {
  test("counts with --all beside later builds, until it is deleted", async () => {
    const [copr, cacheDirectory] = [await startCopr(), scratchDirectory()];
    const build = copr.addBuild({ listsChrootsLate: true }).failSource();
    addFinished(copr, 200, "good");
    const all = (...flags: string[]) => run(["--all", "--once", ...flags, project], { copr, cacheDirectory });
    for (const _ of ["cold", "warm"])
      expect(await all()).toMatchObject({ code: 4, stdout: expect.stringContaining(build.id) });
    expect((await all("-p", "good-*")).code).toBe(0);
    build.isDeleted = true;
    expect((await all()).code).toBe(0);
  });

  test("is mended by a later build of the package that its file names", async () => {
    const copr = await startCopr();
    copr.addBuild({ listsChrootsLate: true, srpmUrl: `${copr.url}/tmp/tmpx/hello-2-1.src.rpm` }).failSource();
    copr.addBuild().endPruned();
    expect((await run(["--all", project], { copr })).code).toBe(0);
  });
});

test("--stay sees an id that comes late", async () => {
  const copr = await startCopr();
  copr.addBuild({ id: 1, package: "one" }).endPruned();
  const watch = await startJson(["--stay", project], { copr });
  await expect.poll(() => watch.snapshot?.state).toBe("succeeded");
  copr.addBuild({ id: 3, package: "three" }).endPruned();
  await expect.poll(() => watch.snapshot?.builds).toHaveLength(2);
  addFailed(copr, "two", undefined, { id: 2 });
  await expect.poll(() => watch.snapshot?.builds.find(({ id }) => id === 2)?.state).toBe("failed");
});

test("--all reports a build that is deleted as it runs", async () => {
  const copr = await startCopr();
  addFinished(copr, 1, "good");
  const build = copr.addBuild().start();
  const watch = await startJson(["--all", project], { copr });
  await expect.poll(() => countsOf(watch).running).toBe(1);
  build.isDeleted = true;
  await watch.exited;
  expectRefusal(watch, build.id, "deleted");
});

test("a directory that has had no build costs two requests", async () => {
  const copr = await startCopr();
  addFinished(copr, 1100, "good");
  expectRefusal(await run([`${project}:pr:99`], { copr }), "no builds there");
  expect(copr.bytesSent()).toBeLessThan(2000);
});

test.each(["monitor", "build/list"])(
  "--stay finds such a directory's first build, which comes with a request for %s",
  async (route) => {
    const copr = await startCopr();
    addFinished(copr, 1, "good");
    const watch = await startJson(["--stay", `${project}:pr:99`], { copr });
    await copr.polled("monitor");
    copr.intercept = ({ path }) => {
      if (!path.includes(route)) return;
      addFailed(copr, "hello", undefined, { dirname: "tools:pr:99" });
      copr.intercept = () => undefined;
    };
    await watch.reaches({ state: "failed" });
  },
);

describe("a resubmission that is no upload", () => {
  test.each([
    ["pending", "pending", 8],
    ["running", "running", 8],
    ["failed", "failed", 4],
  ])("has a source stage of its own, in Copr's replies while that is %s", async (moment, state, code) => {
    const copr = await startCopr();
    const id = serveRecorded(copr, `resubmitted-scm-source-${moment}`);
    const watch = await runJson(["--once", "--allow-fail", "*", id], { copr });
    expect([watch.states["srpm-builds"], watch.code]).toEqual([state, code]);
  });

  test("is explained by its own source log", async () => {
    const copr = await startCopr();
    const origin = addFailed(copr, "hello");
    const { id } = copr.addBuild().resubmitWithSource(origin).failSource();
    expect((await runJson([id], { copr })).chroot("srpm-builds")?.failure?.log).toContain(id);
  });

  test("is no failure in a status line when it was canceled in its source stage", async () => {
    const copr = await startCopr();
    const origin = copr.addBuild().endPruned();
    copr.addBuild().resubmitWithSource(origin).cancelDuringSource();
    expect((await run(["--all", "--format", "line", project], { copr })).stdout).toContain("canceled");
  });
});

describe("with --all, --on-done runs", () => {
  async function watchHooks(copr: Copr) {
    const file = scratchFile("hooks", "");
    const hook = `echo "$COPR_WATCH_BUILD_ID $COPR_WATCH_STATE" >> ${file}`;
    const watch = await startJson(["--all", "--on-done", hook, project], { copr });
    return { watch, calls: () => readFileSync(file, "utf8").split("\n").slice(0, -1).sort() };
  }

  test("for a build that a newer one has replaced as it ran", async () => {
    const copr = await startCopr();
    const older = copr.addBuild().start();
    const { watch, calls } = await watchHooks(copr);
    await watch.reaches({ state: "running" });
    const newer = copr.addBuild().succeed();
    await expect.poll(calls).toEqual([`${newer.id} succeeded`]);
    older.chroot().fail();
    expect(await watch.exited).toBe(0);
    expect(calls()).toEqual([`${older.id} failed`, `${newer.id} succeeded`]);
  });

  test("once for a build that comes back when its resubmission is deleted", async () => {
    const copr = await startCopr();
    const failed = addFailed(copr, "hello");
    const other = copr.addBuild({ package: "other" }).start();
    const { watch, calls } = await watchHooks(copr);
    await expect.poll(calls).toHaveLength(1);
    const again = copr.addBuild().start();
    await expect.poll(() => countsOf(watch)).toEqual({ running: 2 });
    again.isDeleted = true;
    other.succeed();
    expect(await watch.exited).toBe(4);
    expect(calls()).toEqual([`${failed.id} failed`, `${other.id} succeeded`]);
  });
});
