import { closeSync, openSync, readSync, statSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import { join } from "node:path";
import { html, type Reply, reply } from "./reply.ts";

/** How self-hosted results servers differ from Fedora's. */
export type Quirks = {
  ignoresRange?: boolean;
  /** An absent log is a plain 404, and a `.gz` is sent without `Content-Encoding`, as by nginx. */
  doesNotRedirect?: boolean;
};

const text = { "content-type": "text/plain; charset=utf-8" };
const noStore = { "cache-control": "no-store" };

/** Answers as the lighttpd of Fedora's results server does. */
export function serveResults(root: string, url: URL, headers: IncomingHttpHeaders, quirks: Quirks): Reply {
  const path = join(root, decodeURIComponent(url.pathname));
  const stats = statSync(path, { throwIfNoEntry: false });

  if (stats === undefined) {
    const redirects = /\/(builder-live|backend)\.log$/.test(path) && url.search === "" && !quirks.doesNotRedirect;
    if (redirects) return reply(301, { location: `${url.pathname}.gz`, ...noStore });
    return html(404, "404 Not Found", path.endsWith(".log") ? noStore : {});
  }
  if (stats.isDirectory()) {
    return path.endsWith("/") ? html(200, `Index of ${url.pathname}`) : reply(301, { location: `${url.pathname}/` });
  }
  if (path.endsWith(".log.gz")) {
    const type: Reply["headers"] = quirks.doesNotRedirect
      ? { "content-type": "application/octet-stream" }
      : { ...text, "content-encoding": "gzip" };
    return reply(200, type, readBytes(path, 0, stats.size));
  }

  const etag = `"${stats.ino}-${stats.size}-${Math.floor(stats.mtimeMs)}"`;
  const modified = stats.mtime.toUTCString();
  const common = { ...text, ...noStore, "accept-ranges": "bytes", etag, "last-modified": modified };
  if (headers["if-none-match"] === etag || headers["if-modified-since"] === modified) return reply(304, common);

  const isStale = ![undefined, etag, modified].includes(headers["if-range"] as string | undefined);
  const range = quirks.ignoresRange || isStale || stats.size === 0 ? undefined : parseRange(headers.range, stats.size);
  if (range === undefined) return reply(200, common, readBytes(path, 0, stats.size));
  if (range.start >= stats.size) return html(416, "416 Range Not Satisfiable");
  const contentRange = `bytes ${range.start}-${range.end - 1}/${stats.size}`;
  return reply(206, { ...common, "content-range": contentRange }, readBytes(path, range.start, range.end));
}

function parseRange(header: string | undefined, size: number) {
  const [, first, last] = header?.match(/^bytes=(\d*)-(\d*)$/) ?? [];
  if (first) return { start: Number(first), end: last ? Math.min(Number(last) + 1, size) : size };
  return last ? { start: Math.max(size - Number(last), 0), end: size } : undefined;
}

function readBytes(path: string, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  const file = openSync(path, "r");
  try {
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
  } finally {
    closeSync(file);
  }
}
