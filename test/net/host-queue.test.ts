import { expect, test } from "vitest";
import { HostQueue, type Priority } from "../../src/net/host-queue.ts";
import { TestClock } from "../support/clock.ts";

function requester() {
  const clock = new TestClock();
  const queue = new HostQueue(clock);
  const starts: { priority: Priority; at: number }[] = [];
  const request = async (priority: Priority, { bulk = false, holds = false } = {}) => {
    const release = await queue.acquire({ priority: () => priority, bulk }, new AbortController().signal);
    starts.push({ priority, at: clock.steady() });
    if (!holds) release();
  };
  return { starts, request, clock };
}

test("no second holds more than ten requests", async () => {
  const { starts, request, clock } = requester();
  for (let count = 0; count < 100; count++) request("background");
  await clock.runOut();
  expect(starts).toHaveLength(100);
  expect(Math.min(...starts.slice(10).map(({ at }, index) => at - starts[index].at))).toBeGreaterThan(1000);
});

test("the API goes before what is on screen, and that before the rest", async () => {
  const { starts, request, clock } = requester();
  for (let count = 0; count < 30; count++) request("background");
  request("on-screen");
  request("api");
  await clock.runOut();
  const order = starts.map(({ priority }) => priority);
  expect(order.indexOf("api")).toBeLessThan(10);
  expect(order.indexOf("on-screen")).toBe(order.indexOf("api") + 1);
});

test("a busy API does not starve the logs", async () => {
  const { starts, request, clock } = requester();
  for (let count = 0; count < 100; count++) request("api");
  request("background");
  await clock.runOut();
  expect(starts.findIndex(({ priority }) => priority === "background")).toBeLessThan(10);
});

test("downloads leave slots free, and eight requests fill them all", async () => {
  const { starts, request, clock } = requester();
  for (let count = 0; count < 10; count++) request("urgent", { bulk: true, holds: true });
  for (let count = 0; count < 10; count++) request("api", { holds: true });
  await clock.runOut();
  expect(starts.map(({ priority }) => priority)).toEqual([...Array(6).fill("urgent"), "api", "api"]);
});
