import type { IncomingHttpHeaders } from "node:http";
import { maxRetryAfterMs } from "./limits.ts";

/**
 * The `Date` header counts whole seconds and takes a moment to arrive, so a smaller difference of clocks says nothing.
 */
const toleranceMs = 3000;

/** How far a server's clock is ahead of ours, given the estimate so far and a reply that has just arrived. */
export function clockLeadMs(knownMs: number, { date, age }: IncomingHttpHeaders, now: number): number {
  // A cache keeps the `Date` of the original, and says in `Age` how long it has held it.
  const aheadMs = Date.parse(date ?? "") + (Number(age) || 0) * 1000 - now;
  return Math.abs(aheadMs - knownMs) > toleranceMs ? aheadMs : knownMs;
}

/** `Retry-After` holds either seconds, or a date by the server's clock. */
export function retryAfterMs({ "retry-after": header = "", date = "" }: IncomingHttpHeaders, now: number): number {
  const waitMs = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - (Date.parse(date) || now);
  return Math.min(maxRetryAfterMs, Math.max(0, waitMs || 0));
}
