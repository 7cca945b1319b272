import { expect, test } from "vitest";
import { Fault, StatusFault } from "../../src/net/fault.ts";
import { Poller, type PollOutcome } from "../../src/net/poller.ts";
import { clockLeadMs, retryAfterMs } from "../../src/net/server-time.ts";
import { TestClock } from "../support/clock.ts";

const pace = { quickMs: 2000, slowMs: 10_000, hurriedMs: 300 };

/** Lets polls end in these ways, and returns the wait that followed each. */
async function waitsAfter(outcomes: readonly (PollOutcome | Error)[], isHurried = false) {
  const clock = new TestClock();
  const poller = new Poller(clock, pace, undefined);
  const times: number[] = [];
  async function* poll() {
    const outcome = outcomes[times.push(clock.steady()) - 1] ?? "finished";
    if (isHurried) poller.hurry();
    if (outcome instanceof Error) throw outcome;
    yield outcome;
    return outcome;
  }
  const drain = async () => {
    for await (const _ of poller.run(poll, new AbortController().signal));
  };
  await Promise.all([drain(), clock.runOut()]);
  return times.slice(1).map((at, index) => at - (times[index] ?? 0));
}

test("polling slows down while a log is quiet, and is quick again once it grows", async () => {
  const waits = await waitsAfter([...Array(11).fill("quiet"), "news", "more"]);
  expect(waits.slice(-3)).toEqual([10_000, 2000, 0]);
});

test("a poller in a hurry waits only its shortest period", async () => {
  expect(await waitsAfter(["quiet", "news"], true)).toEqual([300, 300]);
});

test("faults are retried ever more slowly, up to about 30 s, and a success resets that", async () => {
  const fault = new Fault("reset", "", "passing");
  const waits = await waitsAfter([...Array(8).fill(fault), "news", fault]);
  const shares = [1, 2, 4, 8, 16, 30, 30, 30, 2, 1].map((seconds, index) => (waits[index] ?? 0) / seconds / 1000);
  expect(shares.filter((share) => share < 0.75 || share > 1.25)).toEqual([]);
});

test("Retry-After is obeyed up to five minutes, even in a hurry", async () => {
  const fault = new StatusFault(503, retryAfterMs({ "retry-after": "86400" }, 0));
  expect(await waitsAfter([fault], true)).toEqual([300_000]);
});

test("a programming error is thrown, and never retried as a fault", async () => {
  await expect(waitsAfter([new TypeError("x is not a function")])).rejects.toThrow("x is not a function");
});

const noon = Date.UTC(2026, 2, 1, 12);
const date = (seconds: number) => new Date(noon + seconds * 1000).toUTCString();

test("a date in Retry-After counts by the server's clock", () => {
  expect(retryAfterMs({ "retry-after": date(7220), date: date(7200) }, noon)).toBe(20_000);
});

test.each([
  ["is taken from Date", { date: date(7200) }, 0, 7_200_000],
  ["ignores the header's rounding", { date: date(-1) }, 0, 0],
  ["counts the time that a cache held the reply", { date: date(-600), age: "600" }, 0, 0],
  ["is kept where a reply has no Date", {}, 5000, 5000],
])("a server's lead %s", (_, headers, knownMs, leadMs) => {
  expect(clockLeadMs(knownMs, headers, noon)).toBe(leadMs);
});
