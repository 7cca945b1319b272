import { expect, test } from "vitest";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, runJson, startJson } from "../support/fast.ts";

const aboutLog = expect.arrayContaining([expect.stringMatching(/log/i)]);

test("pruned logs cost a warning and not the verdict", async () => {
  const build = (await startCopr()).addBuild().start();
  build.chroot().fail().results.prune();
  const watch = await runJson([build.pageUrl]);
  expect(watch.chroot()).toMatchObject({
    state: "failed",
    failure: { kind: "unknown", line: null },
    warnings: aboutLog,
  });
  expect(watch.code).toBe(4);
});

test("a log that gives nothing after the final state costs a warning and not the verdict", async () => {
  const copr = await startCopr();
  copr.intercept = ({ path }) => (path.includes("x86_64") ? { kind: "hang" } : undefined);
  const watch = await runJson([copr.addBuild().succeed().pageUrl]);
  expect(watch.chroot()).toMatchObject({ state: "succeeded", warnings: aboutLog });
  expect(watch.code).toBe(0);
});

test("a build is taken as deleted only when its 404 has lasted two minutes", async () => {
  const copr = await startCopr();
  const build = copr.addBuild().start();
  const watch = await startJson([build.pageUrl]);
  await watch.reaches({ stage: "%build" });

  build.isDeleted = true;
  await watch.waits(115);
  expect(watch.snapshot).toMatchObject({ state: "running", errors: [] });

  await watch.waits(30);
  expectRefusal(watch, build.id, /deleted/);
});
