import { expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, type FastRun, run, runJson, startJson } from "../support/fast.ts";

const packages = ({ snapshot }: FastRun) => snapshot?.builds.map((build) => build.package).sort();

test("a project's unfinished builds are watched to their end", async () => {
  const copr = await startCopr();
  const running = [copr.addBuild({ package: "first" }).start(), copr.addBuild({ package: "second" }).import()];
  copr.addBuild({ package: "finished" }).failSource();
  const watch = await startJson(["@demo/tools"], { copr });
  await expect.poll(() => packages(watch)).toEqual(["first", "second"]);

  for (const build of running) build.succeed();
  expect(await watch.exited).toBe(0);
  expect(copr.requestsFor("/build/list").filter(({ path }) => !/[?&]limit=\d+/.test(path))).toEqual([]);
});

test.each([
  ["packager/tools", "latest"],
  ["URL/coprs/packager/tools/", "latest"],
  ["URL/coprs/g/demo/tools/builds/", "of-the-group"],
  ["packager/tools:pr:7", "pull-request"],
  ["URL/coprs/packager/tools/builds/?dirname=tools:pr:7", "pull-request"],
  ["URL/coprs/packager/tools/package/older/", "older"],
])("with nothing unfinished, %s gives the latest build there", async (target, expected) => {
  const copr = await startCopr();
  copr.addBuild({ owner: "packager", package: "older" }).succeed();
  copr.addBuild({ owner: "packager", package: "latest" }).succeed();
  copr.addBuild({ owner: "packager", package: "pull-request", dirname: "tools:pr:7" }).succeed();
  copr.addBuild({ owner: "@demo", package: "of-the-group" }).succeed();
  const watch = await runJson([target.replace("URL", copr.url)], { copr });
  expect(packages(watch)).toEqual([expected]);
  expect(watch.code).toBe(0);
});

test("--stay picks up each new build of a project", async () => {
  const copr = await startCopr();
  copr.addBuild({ package: "first" }).succeed();
  const watch = await startJson(["--stay", "@demo/tools"], { copr });
  await expect.poll(() => watch.snapshot?.state).toBe("succeeded");

  copr.addBuild({ package: "second" }).start();
  await expect.poll(() => packages(watch)).toEqual(["first", "second"]);
  expect(watch.snapshot?.state).toBe("running");
});

test("--stay keeps the last 20 finished builds", async () => {
  const copr = await startCopr();
  const addForked = () => {
    const build = copr.addBuild();
    for (const job of [build.source, build.chroot()]) job.end("forked");
    return build.task.id;
  };
  addForked();
  const watch = await startJson(["--stay", "--interval", "1", "@demo/tools"], { copr });
  await expect.poll(() => watch.snapshot?.builds).toHaveLength(1);

  const ids = Array.from({ length: 20 }, addForked);
  await expect.poll(() => watch.snapshot?.builds.map(({ id }) => id).sort(), { timeout: 40_000 }).toEqual(ids);
});

test("an unknown project is an error that names it", async () => {
  expectRefusal(await run(["@demo/absent"], { copr: await startCopr() }), "@demo/absent");
});

test("a project without builds is an error", async () => {
  const copr = await startCopr();
  copr.addBuild().isDeleted = true;
  expectRefusal(await run(["@demo/tools"], { copr }), "@demo/tools", /no builds?/i);
});
