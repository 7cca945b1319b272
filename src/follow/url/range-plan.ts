import type { Reply } from "../../net/reply.ts";
import { namingHeadBytes } from "../chunk.ts";
import type { Cursor } from "../cursor.ts";

const leastOverlapBytes = 16;
/** The share of the new bytes that may be spent on fetching old ones again. */
const overlapShare = 0.04;

/** Decides which bytes of a remote log to ask for next. */
export class RangePlan {
  #probing: boolean;
  #usesRanges = true;
  #overlapCredit = 0;
  #version: string | undefined;

  /** With `probeFirst`, the first request asks only for the log's head, and its reply tells the size of the whole. */
  constructor(probeFirst: boolean) {
    this.#probing = probeFirst;
  }

  /** Each range starts a little before the cursor, so that a replaced log shows as a mismatch. */
  headers(cursor: Cursor | null): Record<string, string> {
    if (!this.#usesRanges) return {};
    if (!cursor?.offset) return this.#probing ? { range: `bytes=0-${namingHeadBytes - 1}` } : {};
    const affordable = Math.max(leastOverlapBytes, Math.floor(this.#overlapCredit / 8));
    const overlap = Math.min(cursor.recent.length, affordable);
    this.#overlapCredit = Math.max(0, this.#overlapCredit - overlap);
    const range = `bytes=${cursor.offset - overlap}-`;
    return this.#version ? { range, "if-none-match": this.#version } : { range };
  }

  noteFresh(bytes: number): void {
    this.#overlapCredit += bytes * overlapShare;
  }

  /** Remembers the ETag of a log that was read to its end, so that a poll without news costs no body at all. */
  noteVersion(etag: string | undefined): void {
    this.#version = etag;
  }

  forgetVersion(): void {
    this.#version = undefined;
  }

  /** Ends the probing, and returns whether the last request was the probe. */
  stopProbing(): boolean {
    const wasProbing = this.#probing;
    this.#probing = false;
    return wasProbing;
  }

  /** Turns ranges off for a gzipped log under a plain name, which can be read only from its start. */
  stopUsingRanges(): void {
    this.#usesRanges = false;
  }
}

/** Where in the file the body starts. Any server may ignore `Range` and send all of it. */
export function startOf({ status, headers }: Reply): number {
  if (status !== 206) return 0;
  return Number(/^bytes (\d+)-/.exec(headers["content-range"] ?? "")?.[1] ?? Number.POSITIVE_INFINITY);
}

/** The size of the whole file as the server holds it. */
export function sizeOf({ status, headers }: Reply): number | null {
  return Number(status === 206 ? headers["content-range"]?.split("/")[1] : headers["content-length"]) || null;
}
