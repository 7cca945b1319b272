import { expect, test } from "vitest";
import type { Chunk } from "../../src/follow/chunk.ts";
import { Fault } from "../../src/net/fault.ts";
import { hasAnswered, reduceLogState, troubleOf, unaskedLog } from "../../src/watch/log/state.ts";

const fault = new Fault("reset", "", "passing");
const start: Chunk = { kind: "start", offset: 0, location: "backend.log" };
const data = (length: number): Chunk => ({ kind: "data", bytes: Buffer.alloc(length), share: 0.5 });
const caughtUp: Chunk = { kind: "caught-up", modifiedAt: null };
const absent: Chunk = { kind: "absent" };
const stalled: Chunk = { kind: "stalled", fault };

/** The first chunk arrives at 1 s, the next at 2 s, and so on. */
const after = (...chunks: Chunk[]) =>
  chunks.reduce((state, chunk, index) => reduceLogState(state, chunk, 1000 * (index + 1)), unaskedLog(0));

test.each([
  ["a read", [start, data(9)], { kind: "reading", wasSeen: true, wasCaughtUp: false, share: null }],
  ["a long read", [start, data(3e6)], { kind: "reading", share: 0.5 }],
  ["two answers", [start, caughtUp, caughtUp], { kind: "caught-up", askedAt: 2000, answeredAt: 3000 }],
  ["absences", [absent, absent], { kind: "absent", since: 1000, polls: 2, wasSeen: false }],
  ["a fault between absences", [absent, stalled, absent], { kind: "absent", since: 1000, polls: 1 }],
  ["a log that goes", [start, caughtUp, absent], { kind: "absent", since: 3000, wasSeen: true }],
  ["a cut gzip", [start, { kind: "end", modifiedAt: null, warning: "cut" }], { kind: "ended", warning: "cut" }],
] as const)("the state after %s", (_, chunks, expected) => {
  expect(after(...chunks)).toMatchObject(expected);
});

test("a trickle does not end a run of faults, but a real download does", () => {
  expect(troubleOf(after(stalled, data(100), stalled, data(100)))).toEqual({ since: 1000, fault });
  expect(troubleOf(after(stalled, data(100_000)))).toBeNull();
});

test("a fault is no answer, and an absence is one", () => {
  expect([after(stalled), after(start, data(9)), after(absent)].map(hasAnswered)).toEqual([false, false, true]);
});
