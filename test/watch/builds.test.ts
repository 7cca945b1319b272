import { expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, run, runJson, startJson } from "../support/fast.ts";
import { backend, builder } from "../support/logs.ts";

const [intel, arm, mainframe] = ["fedora-43-x86_64", "fedora-43-aarch64", "fedora-43-s390x"] as const;
const source = "srpm-builds";

test("a build is followed from the queue, through the source build and the import, to its last chroot", async () => {
  const copr = await startCopr();
  const build = copr.addBuild({ chroots: [intel, arm], listsChrootsLate: true });
  const watch = await startJson([build.id], { copr });
  await watch.reaches({ name: source, state: "pending", phase: "queued" });
  expect(watch.build).toMatchObject({ id: build.task.id, owner: "@demo", project: "tools", package: null });

  build.source.start();
  await watch.reaches({ name: source, state: "running", phase: "building" });
  build.source.succeed();
  await watch.reaches({ name: source, phase: "importing" });
  build.import();
  await watch.reaches({ name: intel, state: "pending", phase: "queued", resultsUrl: null });
  expect(watch.build).toMatchObject({ package: "hello", version: "2.4.1-1", url: expect.stringContaining(build.id) });

  build.chroot(intel).start();
  await watch.reaches({ name: intel, stage: "%build", resultsUrl: build.chroot(intel).results.url });
  build.chroot(intel).succeed();
  await watch.reaches({ name: intel, state: "succeeded", signed: { length: 3 } });
  expect(watch.build?.state).toMatch(/pending|running/);

  build.chroot(arm).succeed();
  expect(await watch.exited).toBe(0);
  expect(watch.states).toEqual({ [source]: "succeeded", [intel]: "succeeded", [arm]: "succeeded" });
  expect(watch.build?.chroots[0]?.name).toBe(source);
});

test("a failure shows at once, the other chroots are still watched, and the exit code is 4", async () => {
  const build = (await startCopr()).addBuild({ chroots: [intel, mainframe] }).start();
  const watch = await startJson([build.pageUrl]);
  await watch.reaches({ name: mainframe, stage: "%build" });

  build.chroot(mainframe).fail();
  await watch.reaches({ name: mainframe, state: "failed", failure: { kind: "compile" } });
  expect(watch.snapshot?.state).toBe("running");
  build.chroot(intel).results.builderLog.append(builder.section("%check"));
  await watch.reaches({ name: intel, stage: "%check" });

  build.succeed();
  expect(await watch.exited).toBe(4);
  expect(watch.snapshot?.state).toBe("failed");
});

test.each(["/coprs/build/ID/", "/coprs/g/demo/tools/build/ID", "/coprs/someone/else/build/ID/"])(
  "the page URL %s names the build and its instance, and is not fetched",
  async (path) => {
    const copr = await startCopr();
    const build = copr.addBuild().succeed();
    const watch = await runJson([copr.url + path.replace("ID", build.id)]);
    expect(watch.build).toMatchObject({ id: build.task.id, owner: "@demo", state: "succeeded" });
    expect(copr.requestsFor("/coprs/")).toEqual([]);
  },
);

test("several targets share one snapshot, and a build that is named twice is in it once", async () => {
  const copr = await startCopr();
  const [first, second] = [copr.addBuild().succeed(), copr.addBuild({ package: "world" }).succeed()];
  const watch = await runJson([first.id, second.pageUrl, first.pageUrl], { copr });
  expect(watch.snapshot?.builds.map((build) => build.package).sort()).toEqual(["hello", "world"]);
});

test("only the API ends a chroot, whatever its log says", async () => {
  const copr = await startCopr();
  const build = copr.addBuild().start();
  build.chroot().results.succeed();
  const watch = await startJson([build.pageUrl]);
  await watch.reaches({ name: intel, signed: { length: 3 } });
  await copr.polled("/api_3/");
  expect(watch.states[intel]).toBe("running");

  build.chroot().end("failed");
  expect(await watch.exited).toBe(4);
});

test("a build is not done before its source stage, even if every listed chroot is", async () => {
  const build = (await startCopr()).addBuild();
  build.source.succeed();
  build.chroot().end("skipped");
  expect((await runJson(["--once", build.pageUrl])).code).toBe(8);
});

test.each([false, true])("a failed source build is explained by its log (chroot list empty: %s)", async (isEmpty) => {
  const build = (await startCopr()).addBuild({ listsChrootsLate: isEmpty }).failSource();
  const watch = await runJson([build.pageUrl]);
  expect(watch.chroot(source)).toMatchObject({ state: "failed", failure: { kind: "source", stage: "source" } });
  expect(watch.chroot(source)?.failure?.excerpt.join("\n")).toContain(builder.sourceCause);
  expect(watch.code).toBe(4);
});

test("after a partly failed import, the chroots that go on to build are still watched", async () => {
  const build = (await startCopr()).addBuild().start();
  build.source.end("failed");
  const watch = await startJson([build.pageUrl]);
  await watch.reaches({ name: intel, stage: "%build" });
  build.chroot().succeed();
  expect(await watch.exited).toBe(4);
  expect(watch.states).toEqual({ [source]: "failed", [intel]: "succeeded" });
});

test("skipped and forked chroots count as good, and the 500 of a forked source is no error", async () => {
  const build = (await startCopr()).addBuild({ chroots: [intel, arm] });
  build.source.end("forked");
  build.chroot(intel).end("forked");
  build.chroot(arm).end("skipped");
  const watch = await runJson([build.pageUrl]);
  expect(watch.states).toMatchObject({ [intel]: "forked", [arm]: "skipped" });
  expect(watch).toMatchObject({ code: 0, stderr: "" });
});

test("the state unknown counts as failed", async () => {
  const build = (await startCopr()).addBuild().import();
  build.chroot().end("unknown");
  const watch = await runJson([build.pageUrl]);
  expect(watch.states[intel]).toBe("failed");
  expect(watch.code).toBe(4);
});

test("in a canceled build, a chroot that the worker reports as failed and one that never started are canceled", async () => {
  const build = (await startCopr()).addBuild({ chroots: [intel, arm] }).import();
  build.chroot(intel).start();
  const watch = await startJson([build.pageUrl]);
  await watch.reaches({ name: intel, state: "running" });

  build.isCanceled = true;
  build.chroot(intel).cancel();
  expect(await watch.exited).toBe(4);
  expect(watch.states).toEqual({ [source]: "succeeded", [intel]: "canceled", [arm]: "canceled" });
  expect(watch.snapshot?.state).toBe("canceled");
});

test("a build that is canceled in the queue ends", async () => {
  const build = (await startCopr()).addBuild({ listsChrootsLate: true });
  build.isCanceled = true;
  const watch = await runJson([build.pageUrl]);
  expect(watch.build?.state).toBe("canceled");
  expect(watch.code).toBe(4);
});

test("a rescheduled chroot goes back to the queue and starts afresh", async () => {
  const build = (await startCopr()).addBuild().start({ building: 3000 });
  const watch = await startJson([build.pageUrl]);
  await watch.reaches({ name: intel, stage: "%build" });
  build.chroot().reschedule();
  await watch.reaches({ name: intel, state: "pending", phase: "queued", stage: null });

  build.chroot().start({ building: 100 }).succeed();
  expect(await watch.exited).toBe(0);
  expect(watch.chroot()).toMatchObject({ elapsedSeconds: expect.closeTo(100, -2), signed: { length: 3 } });
});

test("a chroot that fails before it has a builder log is explained by backend.log", async () => {
  const build = (await startCopr()).addBuild().start();
  const { results } = build.chroot().end("failed");
  results.record(backend.hostsExhaustedEnding(results.task)).compress().builderLog.remove();
  expect((await runJson([build.pageUrl])).chroot()?.failure?.kind).toBe("infrastructure");
});

test("a build that succeeded is reported without reading its builder logs", async () => {
  const copr = await startCopr();
  const watch = await runJson([copr.addBuild().succeed().pageUrl]);
  expect(watch.chroot()?.signed).toHaveLength(3);
  expect(copr.requestsFor("builder-live.log")).toEqual([]);
});

test("an unknown build is an error that names it", async () => {
  expectRefusal(await run(["424242"], { copr: await startCopr() }), "424242", /does not exist|no build|not found/i);
});
