import { expect, test } from "vitest";
import { runJson } from "../support/command.ts";
import { backend, builder, makeTask } from "../support/logs.ts";
import { Results } from "../support/results.ts";
import { scratchFile } from "../support/scratch.ts";

const task = makeTask();

test.each([
  ["signing", backend.signingFailureEnding(task)],
  ["publishing", backend.publishingFailureEnding(task)],
  ["timeout", backend.timeoutEnding(task)],
  ["infrastructure", backend.hostsExhaustedEnding(task)],
])("backend.log overrules a builder log that succeeded: %s", async (kind, ending) => {
  const results = new Results().start().record(ending);
  results.builderLog.write(builder.succeeded(task));
  const watch = await runJson([results.builderLog.path]);
  expect(watch.chroot()).toMatchObject({ state: "failed", failure: { kind, log: results.backendLog.path } });
  expect(watch.code).toBe(4);
});

test("a canceled chroot exits 4 and has no failure", async () => {
  const watch = await runJson([new Results().start().cancel().path]);
  expect(watch.chroot()).toMatchObject({ state: "canceled", failure: null });
  expect(watch.code).toBe(4);
});

test.each([
  ["succeeded", builder.succeeded(task), 0],
  ["failed", builder.failed(task), 4],
])("a builder log decides where there is no backend.log: %s", async (state, log, code) => {
  const watch = await runJson([scratchFile("builder-live.log", log)]);
  expect(watch.build).toMatchObject({ id: task.id, package: "hello", state });
  expect(watch.code).toBe(code);
});

test("a builder log that succeeded does not end a chroot that is still being signed", async () => {
  const results = new Results().start().record(backend.collecting(task), backend.signingStart(task));
  results.builderLog.write(builder.succeeded(task));
  const watch = await runJson(["--once", results.builderLog.path]);
  expect(watch.chroot()).toMatchObject({ state: "running", phase: "signing", stage: null, signed: [] });
  expect(watch.code).toBe(8);
});

test("errors on the way to a success are no failure, and a new builder is a new attempt", async () => {
  const results = new Results().start().record(backend.reconnect(), backend.hostRetry(task)).succeed();
  results.record([backend.error("Unable to compress file backend.log")]);
  const watch = await runJson([results.path]);
  expect(watch.chroot()).toMatchObject({ state: "succeeded", attempt: 2, failure: null });
  expect(watch.code).toBe(0);
});

test("of several runs in one file the last one counts, however far into the file it is", async () => {
  const entries = [...backend.failed(task), ...backend.heartbeats(50_000), ...backend.succeeded(task)];
  const watch = await runJson([scratchFile("joined.log", backend.render(entries))]);
  expect(watch.snapshots.map(({ state }) => state)).not.toContain("failed");
  expect(watch.code).toBe(0);
});

test.each([
  ["failed", (results: Results) => results.fail()],
  ["canceled", (results: Results) => results.succeed()],
])("beside a canceled build, the whole snapshot can be %s", async (state, end) => {
  const canceled = new Results(makeTask({ id: 1 })).start().cancel();
  const watch = await runJson([canceled.path, end(new Results().start()).path]);
  expect(watch.snapshot?.state).toBe(state);
});

test("a failure exits 4 while another build still runs", async () => {
  const running = new Results(makeTask({ id: 1 })).start();
  const watch = await runJson(["--once", running.path, new Results().start().fail().path]);
  expect(watch.snapshot?.state).toBe("running");
  expect(watch.code).toBe(4);
});
