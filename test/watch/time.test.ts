import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { answer } from "../support/copr/faults.ts";
import { reply } from "../support/copr/reply.ts";
import { startCopr } from "../support/copr.ts";
import { run, runJson, start, startJson } from "../support/fast.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchFile } from "../support/scratch.ts";

const task = makeTask();
const dayMs = 24 * 3600 * 1000;
const nearTimeout = expect.stringMatching(/time ?out/i);

const unfinishedLog = (startMs: number) =>
  scratchFile("backend.log", backend.render(backend.untilBuilding(task, { building: 65 }), startMs));

test("elapsed is not negative when Copr's clock is ahead", async () => {
  const watch = await runJson(["--once", unfinishedLog(Date.now() + 3600_000)]);
  expect(watch.chroot()?.elapsedSeconds).toBeGreaterThanOrEqual(0);
  expect(watch.chroot()?.phases.filter(({ seconds }) => seconds < 0)).toEqual([]);
});

test("a log whose last record is over three days old is stale: its clock stops and the watch ends", async () => {
  const watch = await runJson([unfinishedLog(Date.now() - 4 * dayMs)]);
  expect(watch.chroot()).toMatchObject({ elapsedSeconds: 60, warnings: [expect.stringMatching(/stale/i)] });
  expect(watch.code).toBe(8);
});

test("old records in a fresh file get 30 s to grow, and in an old file none", async () => {
  const path = unfinishedLog(Date.now() - 4 * dayMs);
  expect((await runJson([path])).seconds).toBeGreaterThanOrEqual(30);
  const then = new Date(Date.now() - 4 * dayMs);
  utimesSync(path, then, then);
  expect((await runJson([path])).seconds).toBeLessThan(5);
});

test.each([1, 400])(
  "a log of %i days ago that grows keeps its own clock, which ticks while it is quiet",
  async (days) => {
    const { backendLog } = new Results();
    const text = backend.render(backend.untilBuilding(task, { building: 600 }), Date.now() - days * dayMs);
    backendLog.write(text.slice(0, text.indexOf("\n") + 1));
    const watch = await startJson(["--timeout", "2m", backendLog.path]);
    await watch.reaches({ phase: "starting" });
    backendLog.append(text.slice(text.indexOf("\n") + 1));
    expect(await watch.exited).toBe(124);
    expect(watch.chroot()?.elapsedSeconds).toSatisfy((seconds) => seconds > 660 && seconds < 730);
  },
);

test("a builder log is stale by its modification time", async () => {
  const path = scratchFile("builder-live.log", builder.untilBuild(task));
  const then = new Date(Date.now() - 4 * dayMs);
  utimesSync(path, then, then);
  expect((await runJson([path])).code).toBe(8);
});

test("--stay keeps watching a stale log", async () => {
  const results = new Results();
  results.backendLog.write(backend.render(backend.untilBuilding(task), Date.now() - 4 * dayMs));
  const watch = await startJson(["--stay", results.path]);
  await watch.reaches({ warnings: [expect.stringMatching(/stale/i)] });
  results.record(backend.collecting(task));
  await watch.reaches({ phase: "collecting", warnings: [] });
});

test("--timeout gives up with 124, also on a log that is two days old and so not stale", async () => {
  const watch = await runJson(["--timeout", "2s", unfinishedLog(Date.now() - 2 * dayMs)]);
  expect(watch.code).toBe(124);
});

test("no prediction is invented", async () => {
  const { path } = new Results(makeTask({ predictedMinutes: null })).start();
  expect((await runJson(["--once", path])).chroot()?.predictedSeconds).toBeNull();
});

test.each([
  ["warns from 90 % of it", { building: 9100 }, [nearTimeout]],
  ["does not count the wait for a builder", { allocating: 5000, building: 5000 }, []],
])("the build's timeout %s", async (_, durations, warnings) => {
  const { path } = new Results(makeTask({ timeoutSeconds: 10_000 })).start(durations);
  expect((await runJson(["--once", path])).chroot()?.warnings).toEqual(warnings);
});

test("the build's timeout starts again on a new builder", async () => {
  const slow = makeTask({ timeoutSeconds: 10_000 });
  const { path } = new Results(slow).start({ building: 9500 }).record(backend.hostRetry(slow));
  const watch = await runJson(["--once", path]);
  expect(watch.chroot()?.attempt).toBe(2);
  expect(watch.chroot()?.warnings).not.toContainEqual(nearTimeout);
});

test("previousSeconds is how long that chroot of that package took when it last succeeded", async () => {
  const copr = await startCopr();
  const chroots = ["fedora-43-x86_64", "fedora-43-s390x"];
  copr.addBuild({ chroots }).start({ building: 1000 }).succeed();
  const halfGood = copr.addBuild({ chroots }).start({ building: 2000 });
  halfGood.chroot("fedora-43-s390x").fail();
  halfGood.succeed();
  copr.addBuild({ chroots, package: "other" }).start({ building: 3000 }).succeed();
  const build = copr.addBuild({ chroots: [...chroots, "epel-10-x86_64"] }).start();

  const watch = await startJson([build.pageUrl]);
  await watch.reaches({ name: "fedora-43-x86_64", previousSeconds: expect.closeTo(2000, -2), predictedSeconds: 900 });
  await watch.reaches({ name: "fedora-43-s390x", previousSeconds: expect.closeTo(1000, -2) });
  expect(watch.chroot("epel-10-x86_64")?.previousSeconds).toBeNull();
});

test("the summary gives elapsed, which includes the wait for a builder, against the prediction", async () => {
  const { path } = new Results().start({ allocating: 125, building: 600 }).succeed();
  const { stdout } = await run([path]);
  expect(stdout).toMatch(/12m.*15m.*rpmeta|12m.*rpmeta.*15m/);
});

test("a quiet build gives a sign of life after five minutes", async () => {
  const watch = await start([new Results().start().path]);
  await watch.prints("%build");
  const printed = watch.lines.length;
  watch.clock.jump(6 * 60_000);
  await expect.poll(() => watch.lines.slice(printed)).toEqual([expect.stringMatching(/%build|running/)]);
});

test.each([
  ["five hours behind", -5 * 3600_000],
  ["four days behind", -4 * dayMs],
  ["a day ahead", dayMs],
])("times are true where the server's clock is %s", async (_, leadMs) => {
  const copr = await startCopr();
  const serverNow = Date.now() + leadMs;
  const { backendLog } = copr.addResults();
  const log = backend.render(backend.untilBuilding(task, { building: 600 }), serverNow - 600_000);
  const headers = { date: new Date(serverNow).toUTCString() };
  copr.intercept = ({ path }) =>
    path.endsWith("/backend.log") ? answer(reply(200, headers, log)) : answer(reply(404));
  const watch = await runJson(["--once", backendLog.url]);
  expect(watch.chroot()).toMatchObject({ elapsedSeconds: expect.closeTo(600, -1.5), warnings: [] });
});

test("the time left follows the counter and the phase, and its ticking prints no JSON", async () => {
  const results = new Results().start({ building: 200 });
  const watch = await startJson([results.path]);
  await watch.reaches({
    progress: { done: 4, total: 10 },
    estimate: expect.objectContaining({ low: expect.any(Number) }),
  });
  const printed = watch.lines.length;
  await watch.waits(30);
  expect(watch.lines).toHaveLength(printed);
  results.record(backend.collecting(results.task), backend.signing(results.task));
  await watch.reaches({ phase: "signing", estimate: expect.objectContaining({ source: "phase" }) });
  expect(watch.chroot()?.estimate?.secondsLeft).toBeLessThan(60);
});

test("a chroot that has finished gives the time left of the others, at the first look", async () => {
  const chroots = ["fedora-42-x86_64", "fedora-43-x86_64"];
  const build = (await startCopr()).addBuild({ chroots });
  build.start({ building: 600 }).chroot("fedora-43-x86_64").succeed();
  const { results } = build.chroot("fedora-42-x86_64");
  results.builderLog.write(builder.untilBuild(results.task));
  const watch = await runJson(["--once", build.pageUrl]);
  expect(watch.chroot("fedora-42-x86_64")?.estimate?.source).toBe("sibling");
  expect(watch.chroot("fedora-43-x86_64")?.estimate).toBeNull();
});
