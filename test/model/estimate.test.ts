import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type ChrootStatus, judgeChroot } from "../../src/model/chroot.ts";
import type { Estimate, Forecast } from "../../src/model/estimate/forecast.ts";
import { lookAhead } from "../../src/model/estimate/look-ahead.ts";
import type { Chroot } from "../../src/model/snapshot.ts";
import { describeTimeLeft, shortTimeLeft } from "../../src/report/time-left.ts";
import { observe, start } from "../support/chroots.ts";
import { backend, builder, makeTask } from "../support/logs.ts";

const task = makeTask({ predictedMinutes: 57, chroot: "fedora-43-x86_64" });
const building = (seconds: number) => backend.untilBuilding(task, { building: seconds });
const counting = (done: number) => builder.untilBuild(task) + builder.ninja(done, done, 200);

function statusAtEnd(entries: readonly backend.Entry[], log?: string, changes: Partial<ChrootStatus> = {}) {
  return { ...judgeChroot(observe(entries, log), start + backend.totalSeconds(entries) * 1000), ...changes };
}
const estimateOf = (status: ChrootStatus, ...others: ChrootStatus[]) =>
  lookAhead(
    status,
    start,
    null,
    others.map((other) => lookAhead(other, start, null)),
  ).estimate;
const minutesLeft = (status: ChrootStatus, ...others: ChrootStatus[]) =>
  (estimateOf(status, ...others)?.secondsLeft ?? Number.NaN) / 60;

test("it starts from the last build, else from rpmeta, whose range is wider", () => {
  const byRpmeta = estimateOf(statusAtEnd(building(60)));
  const byLast = estimateOf(statusAtEnd(building(60), undefined, { previousSeconds: 1260 }));
  expect(byRpmeta).toMatchObject({ source: "rpmeta", secondsLeft: expect.closeTo(3360, -2.3) });
  expect(byLast).toMatchObject({ source: "previous", secondsLeft: expect.closeTo(1200, -2) });
  const widthOf = (estimate: Estimate | null) => Number(estimate?.high) / Number(estimate?.low);
  expect(widthOf(byRpmeta)).toBeGreaterThan(2 * widthOf(byLast));
});

test("a counter that is far along overrules the prediction, and one that has just begun does not", () => {
  expect(estimateOf(statusAtEnd(building(300), counting(4)))?.source).toBe("rpmeta");
  expect(minutesLeft(statusAtEnd(building(300), counting(4)))).toBeGreaterThan(45);
  expect(estimateOf(statusAtEnd(building(300), counting(178)))?.source).toBe("counter");
  expect(minutesLeft(statusAtEnd(building(300), counting(178)))).toBeLessThan(10);
});

test("signing takes seconds, however high the prediction was", () => {
  const estimate = estimateOf(statusAtEnd([...building(1200), ...backend.collecting(task), ...backend.signing(task)]));
  expect(estimate?.source).toBe("phase");
  expect(estimate?.high).toBeLessThan(60);
});

test("a long signing goes by its pace where the number of packages is known", () => {
  const status = statusAtEnd([...building(1200), ...backend.collecting(task), ...backend.signing(task)]);
  const leftAfter = (count: number) =>
    estimateOf({
      ...status,
      builtCount: 300,
      signed: Array(count).fill(status.signed[0]),
      phases: [{ name: "signing", startedAt: start, seconds: 3 * count }],
    })?.secondsLeft;
  expect([10, 150, 280].map(leftAfter)).toEqual([875, 455, 65].map((seconds) => expect.closeTo(seconds, -1.5)));
});

test("a counter is the new attempt's only once its log was written after the retry", () => {
  const entries = [...building(3000), ...backend.hostRetry(task)];
  const now = start + backend.totalSeconds(entries) * 1000;
  const observation = observe(entries, counting(190));
  const progressOfLogFrom = (modifiedAt: number) =>
    judgeChroot({ ...observation, builder: observation.builder && { ...observation.builder, modifiedAt } }, now)
      .progress;
  expect([start + 2990_000, now].map(progressOfLogFrom)).toEqual([null, { done: 190, total: 200 }]);
});

test("the wait for a builder and a lost attempt are no work done", () => {
  const atOnce = minutesLeft(statusAtEnd(building(60)));
  expect(minutesLeft(statusAtEnd(backend.untilBuilding(task, { allocating: 3000, building: 60 })))).toBeCloseTo(atOnce);
  const retried = [...building(3000), ...backend.hostRetry(task), ...building(60).slice(backend.starting(task).length)];
  expect(statusAtEnd(retried).attempt).toBe(2);
  expect(minutesLeft(statusAtEnd(retried))).toBeCloseTo(atOnce);
});

test.each<[string, Partial<ChrootStatus>]>([
  ["without a prediction or a counter", { predictedSeconds: null }],
  ["far past the prediction", { previousSeconds: 100 }],
  ["for a stale log", { isStale: true }],
  ["in the queue", { state: "pending", phase: "queued" }],
  ["after the verdict", { state: "succeeded", phase: "done" }],
  ["while the builder is kept for ssh", { ssh: { command: null, expiresAt: null, isKept: true } }],
])("there is none %s", (_, changes) => {
  expect(estimateOf(statusAtEnd(building(600), undefined, changes))).toBeNull();
});

describe("a chroot of the same build", () => {
  const own = statusAtEnd(building(120));
  const sibling = (changes: Partial<ChrootStatus>) =>
    statusAtEnd(backend.succeeded(task, { allocating: 900, building: 720 }), undefined, changes);

  test("that has finished tells how long the work takes", () => {
    const estimate = estimateOf(own, sibling({ name: "fedora-42-x86_64" }));
    expect(estimate).toMatchObject({ source: "sibling", secondsLeft: expect.closeTo(610, -2) });
  });

  test("on a builder that was twice as fast last time is taken to be so again", () => {
    const other = sibling({ name: "fedora-43-s390x", previousSeconds: 2000 });
    expect(minutesLeft({ ...own, previousSeconds: 4000 }, other)).toBeCloseTo(22, -0.5);
  });

  test("that still runs counts once its own counter has shown something", () => {
    const ahead = (done: number) => statusAtEnd(building(3000), counting(done), { name: "fedora-42-x86_64" });
    expect(estimateOf(own, ahead(4))?.source).toBe("rpmeta");
    expect(estimateOf(own, ahead(195))?.source).toBe("sibling");
  });

  test.each([{ name: "srpm-builds" }, { state: "failed" as const }])("is no guide as %o", (changes) => {
    expect(estimateOf(own, sibling(changes))).toEqual(estimateOf(own));
  });
});

/** Looks at a builder log alone every second, while its counter goes through these values. */
function watchCounter(values: readonly number[]): (Estimate | null)[] {
  const alone = statusAtEnd(building(0), counting(1), { elapsedSeconds: null, predictedSeconds: null, phases: [] });
  let forecast: Forecast | null = null;
  return values.map((done, second) => {
    forecast = lookAhead({ ...alone, progress: { done, total: 1000 } }, start + second * 1000, forecast);
    return forecast.estimate;
  });
}
const steps = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);

test("a builder log alone has an estimate once its counter was seen to move", () => {
  const estimates = watchCounter(steps(0, 500));
  expect(estimates[0]).toBeNull();
  expect(estimates.at(-1)?.source).toBe("counter");
  expect(estimates.at(-1)?.low).toBeLessThan(500);
  expect(estimates.at(-1)?.high).toBeGreaterThan(500);
});

test("a counter that stands still for longer than it ran is no guide", () => {
  const estimates = watchCounter([...steps(0, 300), ...Array(400).fill(300)]);
  expect(estimates[400]?.source).toBe("counter");
  expect(estimates.at(-1)).toBeNull();
});

test("a counter that leaps moves the figure over many seconds", () => {
  const figures = watchCounter([...steps(0, 400), ...steps(700, 900)]).map((estimate) => estimate?.secondsLeft ?? 0);
  expect(figures[400]).toBeGreaterThan(0.9 * Number(figures[399]));
  expect(figures[500]).toBeLessThan(0.5 * Number(figures[399]));
});

test("whatever the counter does, the figure is finite and inside its range", () => {
  const counters = fc.array(fc.integer({ min: 0, max: 1000 }), { minLength: 10, maxLength: 30 });
  fc.assert(
    fc.property(counters, (values) =>
      watchCounter([0, 500, ...values]).every(
        (each) => !each || (0 < each.low && each.low <= each.secondsLeft && each.secondsLeft <= each.high),
      ),
    ),
    { seed: 1, numRuns: 50 },
  );
});

test.each([
  [{ secondsLeft: 480, low: 360, high: 660, source: "counter" }, "6 to 11m left at this pace", "~8m left"],
  [{ secondsLeft: 1200, low: 1100, high: 1300, source: "previous" }, "~20m left (last build)", "~20m left"],
  [{ secondsLeft: 70, low: 48, high: 110, source: "sibling" }, "50s to 2m left (other chroots)", "~1m left"],
  [{ secondsLeft: 5000, low: 3000, high: 7200, source: "rpmeta" }, "50m to 2h left (rpmeta)", "~1h20m left"],
  [{ secondsLeft: 120, low: 40, high: 360, source: "rpmeta" }, null, null],
  [{ secondsLeft: 1, low: 1, high: 4, source: "phase" }, "~5s left (this phase)", "~5s left"],
  [null, "3m over (rpmeta)", null],
] as const)("%o is put into words", (estimate, long, short) => {
  const chroot = { ...statusAtEnd(building(3600)), estimate } as Chroot;
  expect([describeTimeLeft(chroot), shortTimeLeft(chroot)]).toEqual([long, short]);
});
