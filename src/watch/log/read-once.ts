import type { FollowOptions, LogSource } from "../../follow/chunk.ts";
import type { Digest } from "../../model/digest.ts";
import type { Fault } from "../../net/fault.ts";
import { LogDecoder } from "../../parse/decoder.ts";

export type WholeLog =
  /** There is no digest for what is no log. */
  | { readonly kind: "read"; readonly digests: readonly Digest[]; readonly location: string }
  | { readonly kind: "absent" }
  | { readonly kind: "stalled"; readonly fault: Fault };

/** Reads a finished log to its end, with no watch around it. A fault is the caller's to retry. */
export async function readWholeLog(source: LogSource, options: FollowOptions): Promise<WholeLog> {
  let decoder = new LogDecoder();
  let { location } = source;
  for await (const chunk of source.follow(options).chunks) {
    if (chunk.kind === "absent" || chunk.kind === "stalled") return chunk;
    if (chunk.kind === "start") [decoder, location] = [new LogDecoder(), chunk.location];
    else if (chunk.kind === "data") decoder.push(chunk.bytes);
    else if (chunk.kind === "end" || source.canReread) break;
    if (decoder.isHopeless) break;
  }
  options.signal.throwIfAborted();
  return { kind: "read", digests: decoder.digests(true), location };
}
