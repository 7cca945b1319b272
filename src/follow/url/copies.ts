import type { Http } from "../../net/http.ts";
import type { Chunk, FollowOptions } from "../chunk.ts";
import { type Download, LogCopy } from "./copy.ts";

/** The most that is kept on disk of one log that nobody has asked to see. */
const maxUnaskedBytes = 256 * 1024 * 1024;
/** The limit on the total size of the copies that are not being read or written. */
const maxIdleBytes = 1024 * 1024 * 1024;
const maxIdleCopies = 100;

/** The copies of the logs that each HTTP client has downloaded, by URL, with the most recently used last. */
const cachesByClient = new WeakMap<Http, CopyCache>();
type CopyCache = Map<string, { readonly copy: LogCopy; users: number }>;

/** Follows a remote log by way of its copy on disk, as `options.copy` asks. */
export async function* followWithCopy(
  url: URL,
  http: Http,
  download: Download,
  options: FollowOptions,
): AsyncGenerator<Chunk> {
  const cache: CopyCache = cachesByClient.get(http) ?? new Map();
  cachesByClient.set(http, cache);
  const entry = cache.get(url.href) ?? { copy: new LogCopy(), users: 0 };
  cache.set(url.href, entry);
  entry.users++;
  try {
    if (options.copy === "keep") yield* entry.copy.record(download(null), maxUnaskedBytes);
    else yield* options.tailOnly ? entry.copy.playTail(download) : entry.copy.play(download, options.signal);
  } finally {
    entry.users--;
    cache.delete(url.href);
    cache.set(url.href, entry);
    trim(cache);
  }
}

/**
 * Drops idle copies beyond the limits. The latest stays whatever its size, and one that the disk refused is dropped so
 * that it can be tried again.
 */
function trim(cache: CopyCache): void {
  let [count, bytes] = [0, 0];
  for (const [url, { copy, users }] of [...cache].reverse()) {
    if (users > 0) continue;
    const { spool } = copy;
    const fits = count === 0 || (count < maxIdleCopies && bytes + spool.size <= maxIdleBytes);
    if (fits && spool.size > 0 && !spool.problem) [count, bytes] = [count + 1, bytes + spool.size];
    else {
      spool.close();
      cache.delete(url);
    }
  }
}
