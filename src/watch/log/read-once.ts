import { diagnose } from "../../diagnose/diagnose.ts";
import type { FollowOptions, LogSource } from "../../follow/chunk.ts";
import type { Cause } from "../../model/cause.ts";
import type { Digest } from "../../model/digest.ts";
import { LogDecoder } from "../../parse/decoder.ts";

/** What a finished log said, as plain data. */
export interface WholeLog {
  readonly location: string;
  /** One digest for each task in the log, and none for a file that is not a log. */
  readonly digests: readonly Digest[];
  /** The likeliest cause in a builder log that stops short of a verdict, for a failure known from elsewhere. */
  readonly account: Cause | null;
  /**
   * The log has a verdict, was read to the end of its gzipped file, or has told enough, so its reading can be cached.
   */
  readonly isFinal: boolean;
}

/**
 * Reads a log to its end, or until `isEnough` says so, with no watch around it. Returns `null` if the log is not there,
 * and throws a `Fault` that is the caller's to retry.
 */
export async function readWholeLog(
  source: LogSource,
  options: FollowOptions,
  isEnough?: (digest: Digest) => boolean,
): Promise<WholeLog | null> {
  let decoder = new LogDecoder(diagnose);
  let { location } = source;
  let hasEnded = false;
  for await (const chunk of source.follow(options).chunks) {
    if (chunk.kind === "absent") return null;
    if (chunk.kind === "stalled") throw chunk.fault;
    hasEnded = chunk.kind === "end" && !chunk.warning;
    if (chunk.kind === "start") [decoder, location] = [new LogDecoder(diagnose), chunk.location];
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
