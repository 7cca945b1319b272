import { describe, expect, test } from "vitest";
import { runJson, startJson } from "../support/command.ts";
import { faults } from "../support/copr/faults.ts";
import { isApi, startCopr } from "../support/copr.ts";
import { startLighttpd } from "../support/lighttpd.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { testWith } from "../support/programs.ts";
import { Results } from "../support/results.ts";

const task = makeTask();

describe.each([
  ["a real lighttpd", testWith("lighttpd"), startLighttpd],
  ["a server that ignores Range", test, () => startCopr({ ignoresRange: true })],
  ["a server that does not redirect to .gz", test, () => startCopr({ doesNotRedirect: true })],
])("behind %s", (_, test, startServer) => {
  test("a chroot is followed from its first record, through a new builder, to a verdict in the .gz", async () => {
    const results = new Results(task, await startServer()).record(backend.starting(task));
    const watch = await startJson([results.builderLog.url]);
    await watch.reaches({ phase: "starting", resultsUrl: results.url });

    results.record(backend.allocating(task), backend.preparing(task), backend.building(task));
    results.builderLog.write(builder.untilBuild(task) + builder.ninja(1, 9, 10));
    await watch.reaches({ stage: "%build", progress: { done: 9, total: 10 } });

    results.record(backend.hostRetry(task));
    results.builderLog.write(builder.header(task) + builder.source(task));
    await watch.reaches({ attempt: 2, stage: "source" });

    results.builderLog.write(builder.failed(task));
    results.record(backend.failureEnding(task)).compress();
    expect(await watch.exited).toBe(4);
    expect(watch.chroot()?.failure).toMatchObject({
      kind: "compile",
      log: expect.stringContaining(results.builderLog.url),
      line: builder.lineOf(builder.failed(task), builder.compileCause),
    });
  });

  test("a finished chroot is read from its .gz", async () => {
    const results = new Results(task, await startServer()).start().succeed().compress();
    const watch = await runJson([results.url]);
    expect(watch.chroot()).toMatchObject({ state: "succeeded", signed: { length: 3 } });
    expect(watch.code).toBe(0);
  });
});

test.each([
  ["a directory without its slash", ({ url }: Results) => url.slice(0, -1)],
  ["escaped characters", ({ url }: Results) => url.replace("@", "%40").replaceAll(":pr:", "%3Apr%3A")],
  ["a .gz that does not exist yet", ({ builderLog }: Results) => `${builderLog.url}.gz`],
])("a URL with %s names the chroot, and needs neither the API nor a listing", async (_, target) => {
  const copr = await startCopr();
  const results = copr.addResults({ dirname: "tools:pr:7", package: "libsigc++-3.0" }).start();
  const watch = await runJson(["--once", target(results)]);
  expect(watch.build).toMatchObject({ id: task.id, owner: "@demo", project: "tools", package: "libsigc++-3.0" });
  expect(watch.chroot()).toMatchObject({ phase: "building", stage: "%build" });
  expect(copr.requests.filter((request) => isApi(request) || !/\.log(\.gz)?$/.test(request.path))).toEqual([]);
});

test("following a log transfers less than 1.1 times its size, and its .gz once", async () => {
  const copr = await startCopr();
  const results = copr.addResults().start({ building: 3600 });
  const watch = await startJson([results.url]);
  for (let done = 2000; done <= 10_000; done += 2000) {
    results.builderLog.append(builder.ninja(done - 1999, done, 10_000));
    await copr.polled("builder-live.log");
  }
  await watch.reaches({ progress: { done: 10_000, total: 10_000 } });
  const size = results.succeed().builderLog.size + results.backendLog.size;
  results.compress();

  expect(await watch.exited).toBe(0);
  expect(copr.bytesSent() - copr.bytesSent(".gz")).toBeLessThan(1.1 * size);
  expect(copr.requestsFor("backend.log.gz")).toHaveLength(1);
});

test("a refill that overtakes the old end between two polls is noticed", async () => {
  const results = (await startCopr()).addResults().start();
  const watch = await startJson([results.url]);
  await watch.reaches({ stage: "%build" });
  results.builderLog.write(builder.header(task) + builder.buildroot(task) + "Downloading\n".repeat(2000));
  await watch.reaches({ stage: "buildroot" });
});

test("a builder log decides where backend.log is a 404", async () => {
  const results = (await startCopr()).addResults();
  results.builderLog.write(builder.succeeded(task));
  expect((await runJson([results.url])).code).toBe(0);
});

test("a builder log does not decide while backend.log is merely unreachable", async () => {
  const copr = await startCopr();
  const results = copr.addResults().start().record(backend.signingFailureEnding(task));
  results.builderLog.write(builder.succeeded(task));
  copr.intercept = ({ path }) => (path.includes("backend.log") ? faults["a 503"] : undefined);
  const watch = await startJson([results.url]);
  await copr.polled("backend.log");

  copr.intercept = () => undefined;
  expect(await watch.exited).toBe(4);
  expect(watch.chroot()?.failure?.kind).toBe("signing");
});
