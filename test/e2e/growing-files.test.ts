import { appendFileSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startJson } from "../support/command.ts";
import { backend, builder, makeTask, rpmFiles } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const task = makeTask();

async function watchBuilding() {
  const results = new Results().start();
  const watch = await startJson([results.path]);
  await watch.reaches({ phase: "building", stage: "%build" });
  return { results, watch };
}

test("each phase, stage and signed package is reported as it is written", async () => {
  const results = new Results().record(backend.starting(task));
  const watch = await startJson([results.backendLog.path]);
  await watch.reaches({ state: "running", phase: "starting", predictedSeconds: 900 });

  results.record(backend.allocating(task));
  await watch.reaches({ phase: "allocating" });
  results.record(backend.preparing(task), backend.building(task));
  await watch.reaches({ phase: "building", timeoutSeconds: 18000 });

  for (const [stage, text] of [
    ["source", builder.header(task) + builder.source(task)],
    ["buildroot", builder.buildroot(task)],
    ["builddep", builder.srpm(task) + builder.builddep(task)],
    ["%prep", builder.prep(task)],
    ["%build", builder.section("%build")],
    ["%check", builder.section("%install") + builder.section("%check")],
    ["files", builder.files(task)],
  ] as const) {
    results.builderLog.append(text);
    await watch.reaches({ stage });
  }

  results.builderLog.append(builder.success(task));
  results.record(backend.collecting(task), backend.signingStart(task));
  for (const [index, file] of rpmFiles(task).entries()) {
    results.record(backend.signed(task, file));
    await watch.reaches({ phase: "signing", signed: { length: index + 1 } });
  }
  results.record(backend.publishing(task));
  await watch.reaches({ state: "running", phase: "publishing" });

  results.record(backend.finalizing(task), backend.verdict(task, "succeeded"));
  expect(await watch.exited).toBe(0);
});

test("the verdict survives a gzip that follows it at once", async () => {
  const { results, watch } = await watchBuilding();
  results.fail().compress();
  expect(await watch.exited).toBe(4);
  expect(watch.chroot()?.failure).toMatchObject({ kind: "compile", stage: "%build" });
});

test("a line that arrives in two halves is read as one", async () => {
  const { results, watch } = await watchBuilding();
  results.builderLog.append(`${builder.ninja(5, 5, 10)}Executing(%ins`);
  await watch.reaches({ progress: { done: 5, total: 10 } });
  results.builderLog.append("tall): /bin/sh -e /var/tmp/rpm-tmp.Xq3f7L\n");
  await watch.reaches({ stage: "%install", progress: null });
});

test("a builder log that is truncated for a new builder is read from its start", async () => {
  const { results, watch } = await watchBuilding();
  results.record(backend.hostRetry(task));
  results.builderLog.write(builder.header(task) + builder.source(task));
  await watch.reaches({ attempt: 2, stage: "source", warnings: [expect.stringMatching(/builder/)] });
});

test("a backend log that a new worker replaces with a longer one is read from its start", async () => {
  const { results, watch } = await watchBuilding();
  const rerun = backend.render(backend.succeeded({ ...task, predictedMinutes: 44 }, { building: 60 }));
  renameSync(scratchFile("next", rerun, results.path), results.backendLog.path);
  expect(await watch.exited).toBe(0);
  expect(watch.chroot()).toMatchObject({ predictedSeconds: 2640, elapsedSeconds: 60 });
});

test("backend.log may appear after the builder log", async () => {
  const results = new Results();
  results.builderLog.write(builder.untilBuild(task));
  const watch = await startJson([results.builderLog.path]);
  await watch.reaches({ stage: "%build", predictedSeconds: null });
  results.record(backend.untilBuilding(task));
  await watch.reaches({ stage: "%build", predictedSeconds: 900 });
});

test("--wait waits for a file in a directory that does not exist yet", async () => {
  const root = scratchDirectory();
  const watch = await startJson(["--wait", join(root, "not/yet/backend.log")]);
  await expect.poll(() => watch.snapshot).toMatchObject({ state: "pending", errors: [] });
  scratchFile("not/yet/backend.log", backend.render(backend.succeeded(task)), root);
  expect(await watch.exited).toBe(0);
});

test("a backend.log that has held half of its first line for a while is still waited for", async () => {
  const log = backend.render(backend.succeeded(task));
  const path = scratchFile("backend.log", log.slice(0, 12));
  utimesSync(path, new Date(), new Date(Date.now() - 60_000));
  const watch = await startJson([path]);
  await expect.poll(() => watch.stdout).toContain('"state":"pending"');
  appendFileSync(path, log.slice(12));
  await watch.reaches({ state: "succeeded" });
});
