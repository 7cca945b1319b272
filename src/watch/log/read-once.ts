import type { FollowOptions, LogSource } from "../../follow/chunk.ts";
import type { Cause } from "../../model/cause.ts";
import type { Digest } from "../../model/digest.ts";
import { LogDecoder } from "../../parse/decoder.ts";

/** What a finished log said, as plain data. */
export interface WholeLog {
  readonly location: string;
  /** One for each task in it, and none for what is no log. */
  readonly digests: readonly Digest[];
  /** For a builder log that stops short of a verdict: its best account of a failure that is known from elsewhere. */
  readonly account: Cause | null;
  /** It has a verdict, or was read to the end of its gzipped file. So it would say the same at any later time. */
  readonly isFinal: boolean;
}

/**
 * Reads a log to its end, or until it has told enough, with no watch around it. `null` if it is not there.
 * A `Fault` is the caller's to retry.
 */
export async function readWholeLog(
  source: LogSource,
  options: FollowOptions,
  isEnough?: (digest: Digest) => boolean,
): Promise<WholeLog | null> {
  let decoder = new LogDecoder();
  let { location } = source;
  let hasEnded = false;
  for await (const chunk of source.follow(options).chunks) {
    if (chunk.kind === "absent") return null;
    if (chunk.kind === "stalled") throw chunk.fault;
    hasEnded = chunk.kind === "end" && !chunk.warning;
    if (chunk.kind === "start") [decoder, location] = [new LogDecoder(), chunk.location];
    else if (chunk.kind === "data") decoder.push(chunk.bytes);
    else if (chunk.kind === "end" || source.canReread) break;
    if (decoder.isHopeless || (isEnough && decoder.digests(false).slice(-1).some(isEnough))) break;
  }
  options.signal.throwIfAborted();
  const digests = decoder.digests(true);
  const { backend, builder } = digests.at(-1) ?? {};
  const account = builder?.verdict === null ? decoder.explain() : null;
  const isFinal = hasEnded || !!(backend ?? builder)?.verdict || (!!isEnough && digests.slice(-1).some(isEnough));
  return { location, digests, account, isFinal };
}
