import { expect, test } from "vitest";
import { Notifier } from "../../src/time/notifier.ts";
import { TestClock } from "../support/clock.ts";

test("a request that can wait does, unless a more urgent one comes, and a burst is told once", async () => {
  const clock = new TestClock();
  const times: number[] = [];
  const notifier = new Notifier(
    clock,
    () => times.push(clock.steady()),
    () => 100,
  );
  for (const spacings of [[500], [500, 500], [500, 100, 500]]) {
    for (const ms of spacings) notifier.requestWithin(ms);
    await clock.runOut();
  }
  expect(times).toEqual([0, 500, 600]);
});
