import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { StatusFault } from "../../src/net/fault.ts";
import { HostQueue, type Priority } from "../../src/net/host-queue.ts";
import { Pacer } from "../../src/net/pacer.ts";

const { signal } = new AbortController();
beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => void vi.useRealTimers());

function requester(queue = new HostQueue()) {
  const starts: { priority: Priority; at: number }[] = [];
  const request = async (priority: Priority, { bulk = false, holds = false } = {}) => {
    const release = await queue.acquire({ priority: () => priority, bulk }, new AbortController().signal);
    starts.push({ priority, at: performance.now() });
    if (!holds) release();
  };
  return { starts, request };
}

test("no second holds more than ten requests", async () => {
  const { starts, request } = requester();
  for (let count = 0; count < 100; count++) request("background");
  await vi.runAllTimersAsync();
  expect(starts).toHaveLength(100);
  expect(Math.min(...starts.slice(10).map(({ at }, index) => at - starts[index].at))).toBeGreaterThan(1000);
});

test("the API goes before what is on screen, and that before the rest", async () => {
  const { starts, request } = requester();
  for (let count = 0; count < 30; count++) request("background");
  request("on-screen");
  request("api");
  await vi.runAllTimersAsync();
  const order = starts.map(({ priority }) => priority);
  expect(order.indexOf("api")).toBeLessThan(10);
  expect(order.indexOf("on-screen")).toBe(order.indexOf("api") + 1);
});

test("a busy API does not starve the logs", async () => {
  const { starts, request } = requester();
  for (let count = 0; count < 100; count++) request("api");
  request("background");
  await vi.runAllTimersAsync();
  expect(starts.findIndex(({ priority }) => priority === "background")).toBeLessThan(10);
});

test("downloads leave slots free, and eight requests fill them all", async () => {
  const { starts, request } = requester();
  for (let count = 0; count < 10; count++) request("urgent", { bulk: true, holds: true });
  for (let count = 0; count < 10; count++) request("api", { holds: true });
  await vi.runAllTimersAsync();
  expect(starts.map(({ priority }) => priority)).toEqual([...Array(6).fill("urgent"), "api", "api"]);
});

async function timeOf(wait: Promise<void>) {
  const before = performance.now();
  await Promise.all([wait, vi.runAllTimersAsync()]);
  return performance.now() - before;
}

const pace = { quickMs: 2000, slowMs: 10_000, hurriedMs: 300 };

test("polling slows down while a log is quiet, and is quick again once it grows", async () => {
  const pacer = new Pacer(pace, undefined);
  for (let poll = 0; poll < 10; poll++) await timeOf(pacer.afterQuiet(signal));
  expect(await timeOf(pacer.afterQuiet(signal))).toBe(10_000);
  expect(await timeOf(pacer.afterNews(signal))).toBe(2000);
});

test("Retry-After is obeyed up to five minutes, even in a hurry", async () => {
  const pacer = new Pacer(pace, undefined);
  pacer.hurry();
  expect(await timeOf(pacer.afterFault(new StatusFault(503, "86400"), signal))).toBe(300_000);
});
