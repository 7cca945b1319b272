import { expect, test } from "vitest";
import { judgeChroot } from "../../src/model/chroot.ts";
import { combineStates } from "../../src/model/verdict.ts";
import { failsWith, observe, start } from "../support/chroots.ts";
import { backend, makeTask } from "../support/logs.ts";

const task = makeTask({ predictedMinutes: 10, timeoutSeconds: 1000 });
const building = backend.untilBuilding(task, { allocating: 500, building: 100 });
const after = (seconds: number) => start + seconds * 1000;
const api = {
  identity: {},
  word: "running",
  startedAt: start,
  endedAt: null,
  resultsUrl: "https://example.org/",
  waitingSince: null,
};

test("the timeout counts from the building phase, not from the wait for a builder", () => {
  expect([1399, 1400].map((seconds) => judgeChroot(observe(building), after(seconds)).isNearTimeout)).toEqual([
    false,
    true,
  ]);
});

test("only a log without the API goes stale", () => {
  const later = after(4 * 86_400);
  expect(judgeChroot(observe(building), later)).toMatchObject({ isStale: true, elapsedSeconds: 595 });
  expect(judgeChroot(observe(building, undefined, { api: { ...api, state: "running" } }), later).isStale).toBe(false);
});

test("with the API, a verdict in the log ends nothing", () => {
  const observation = observe(backend.succeeded(task), undefined, { api: { ...api, state: "running" } });
  expect(judgeChroot(observation, after(5))).toMatchObject({ state: "running", phase: "finalizing" });
});

test("a cancel in the log turns the API's failure into a cancel", () => {
  const observation = observe([...building, ...backend.cancelEnding(task)], undefined, {
    api: { ...api, state: "failed" },
  });
  expect(judgeChroot(observation, after(700))).toMatchObject({ state: "canceled", failure: null });
});

test("Copr's own reason outranks an error in the builder log, which only its timeout takes a stage from", () => {
  const failureAfter = (ending: backend.Entry[]) =>
    judgeChroot(observe([...building, ...ending], failsWith("a.c:1:2: error: no")), after(700)).failure;
  expect(failureAfter(backend.failureEnding(task))).toMatchObject({
    kind: "compile",
    log: "builder-live.log",
    line: 3,
  });
  expect(failureAfter(backend.hostsExhaustedEnding(task))).toMatchObject({ kind: "infrastructure", stage: null });
  expect(failureAfter(backend.timeoutEnding(task))).toMatchObject({ kind: "timeout", stage: "%build" });
});

test.each([
  [["failed", "pending"], "running"],
  [["pending", "pending"], "pending"],
  [["canceled", "failed", "succeeded"], "failed"],
  [["canceled", "succeeded"], "canceled"],
  [["skipped", "succeeded"], "succeeded"],
  [["forked", "forked"], "forked"],
] as const)("%j together are %s", (parts, whole) => {
  expect(combineStates(parts)).toBe(whole);
});
