import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import type { Transport } from "../net/http.ts";
import { answer, type Moment, resultsUrlOf } from "./api.ts";
import { Logs } from "./logs.ts";
import { allBuilds, rebuildMs } from "./timetable.ts";

export interface DemoSetup {
  /** The directory that holds the recorded logs. */
  readonly directory: string;
  readonly startedAt: number;
  /** How much faster than life to play a rebuild of this duration. */
  readonly speedFor: (durationMs: number) => number;
}

/** Simulates a Copr in this process. Its clock runs fast until the rebuild is over, as its `Date` header shows. */
export function madeUpCopr({ directory, startedAt, speedFor }: DemoSetup): Transport {
  const speed = speedFor(rebuildMs);
  const epochMs = Math.floor((startedAt - rebuildMs) / 1000) * 1000;
  const logs = new Logs(directory, epochMs);
  const jobs = new Map(allBuilds.flatMap((build) => build.jobs.map((job) => [resultsUrlOf(job), job])));

  function contentOf(url: URL, moment: Moment): string | Buffer | undefined {
    const [, route] = url.pathname.split("/api_3/");
    if (route !== undefined) return JSON.stringify(answer(route, url.searchParams, moment));
    const [, place = "", name, gzipped] = /^(.*\/)(backend|builder-live)\.log(\.gz)?$/.exec(url.href) ?? [];
    const job = jobs.get(place);
    const { atMs } = moment;
    if (!job || atMs < job.startMs || atMs >= job.endMs !== Boolean(gzipped)) return undefined;
    const text = name === "backend" ? logs.backend(job, atMs) : logs.builder(job, atMs);
    return gzipped ? gzipSync(text) : text;
  }

  return async (url, _headers, clock) => {
    const playedMs = clock.now() - startedAt;
    const atMs = Math.min(playedMs * speed, rebuildMs + Math.max(0, playedMs - rebuildMs / speed));
    const content = contentOf(url, { atMs, epochMs });
    const body = Buffer.from(content ?? JSON.stringify({ error: "The demo has no such thing" }));
    const headers = { date: new Date(epochMs + atMs).toUTCString(), "content-length": String(body.length) };
    return { url, status: content === undefined ? 404 : 200, headers, body: Readable.from([body]), close() {} };
  };
}
