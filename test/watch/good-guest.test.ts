import { expect, test } from "vitest";
import { answer, type Fault } from "../support/copr/faults.ts";
import { html } from "../support/copr/reply.ts";
import { type Copr, isApi, startCopr } from "../support/copr.ts";
import { type FastRun, runJson, startJson } from "../support/fast.ts";
import { builder, manyChroots } from "../support/logs.ts";

test("a host that a log names is not contacted", async () => {
  const [copr, bystander] = [await startCopr(), await startCopr()];
  const results = copr.addResults().start().fail();
  for (const log of [results.backendLog, results.builderLog]) {
    const text = log.read().replaceAll(/https:\/\/\w+\.example\.org/g, bystander.url);
    log.write(`${text}  ${bystander.addBuild().pageUrl}\n`);
  }
  const watches = await Promise.all([runJson([results.url]), runJson([], { input: results.builderLog.read() })]);
  expect(watches.map(({ code }) => code)).toEqual([4, 4]);
  expect(bystander.requests).toEqual([]);
});

test("a slow host gets at most 8 requests at once", async () => {
  const copr = await startCopr();
  copr.intercept = (request) => (isApi(request) ? undefined : { kind: "hang" });
  const watch = await startJson([copr.addBuild({ chroots: manyChroots(20) }).start().pageUrl]);
  await copr.polled(".log", 8);
  await watch.waits(5);
  expect(Math.max(...copr.requests.map(({ concurrency }) => concurrency))).toBeLessThanOrEqual(8);
});

test("downloads that do not end leave a slot for the API", async () => {
  const copr = await startCopr();
  copr.intercept = ({ path }) => (path.includes("builder-live.log") ? { kind: "hang" } : undefined);
  const build = copr.addBuild({ chroots: manyChroots(12) }).start();
  const watch = await startJson(["--interval", "1", build.pageUrl]);
  await copr.polled("builder-live.log", 4);
  await copr.polled("/api_3/", 2);

  const { results } = build.chroot().fail();
  await watch.reaches({ name: results.task.chroot, state: "failed" });
});

/** When, by the command's clock, each request for a log arrives. Each of `troubles` meets one of them. */
function timesOfRequests(copr: Copr, watch: FastRun, troubles: Fault[] = []): number[] {
  const times: number[] = [];
  copr.intercept = ({ path }) => {
    if (!path.includes("backend.log")) return undefined;
    times.push(watch.seconds);
    return troubles.shift();
  };
  return times;
}

test("--interval is the shortest period at which a log is polled", async () => {
  const copr = await startCopr();
  const times = timesOfRequests(copr, await startJson(["--interval", "7", copr.addResults().start().url]));
  await copr.polled("backend.log", 4);
  expect(times.slice(1).filter((at, index) => at - (times[index] ?? 0) < 7)).toEqual([]);
});

test("Retry-After is obeyed", async () => {
  const copr = await startCopr();
  const watch = await startJson([copr.addResults().start().url]);
  await watch.reaches({ stage: "%build" });
  const times = timesOfRequests(copr, watch, [answer(html(429, "429 Too Many Requests", { "retry-after": "40" }))]);
  await copr.polled("backend.log", 2);
  expect((times[1] ?? 0) - (times[0] ?? 0)).toBeGreaterThanOrEqual(40);
});

test("among several chroots a log over 8 MB is joined at its tail, and read whole when it fails", async () => {
  const copr = await startCopr();
  const build = copr.addBuild({ chroots: manyChroots(2) }).start();
  const { builderLog, task } = build.chroot().results;
  builderLog.append(builder.compileError() + builder.ninja(6, 130_000, 200_000));
  const line = builder.lineOf(builderLog.read(), builder.compileCause);

  const watch = await startJson([build.pageUrl]);
  await watch.reaches({ name: task.chroot, stage: null, progress: { done: 130_000, total: 200_000 } });
  expect(copr.bytesSent()).toBeLessThan(builderLog.size / 2);

  build.chroot().fail("../src/late.cpp:1:1: error: a later error");
  await watch.reaches({ name: task.chroot, state: "failed", failure: { stage: "%build", line } });
});

test("a log over 8 MB is read whole when it is the only one", async () => {
  const build = (await startCopr()).addBuild().start();
  build.chroot().results.builderLog.append(builder.ninja(5, 130_000, 200_000));
  const watch = await startJson([build.pageUrl]);
  await watch.reaches({ stage: "%build", progress: { done: 130_000, total: 200_000 } });
});
