import type { Http } from "../../net/http.ts";
import type { Chunk, FollowOptions } from "../chunk.ts";
import { type Download, LogCopy } from "./copy.ts";

/** Of one log that nobody has asked to see. */
const maxUnaskedBytes = 256 * 1024 * 1024;
/** Of all the copies that are not being read or written. */
const maxIdleBytes = 1024 * 1024 * 1024;
const maxIdleCopies = 100;

/** What each client has downloaded, by URL, the one used last at the end. */
const shelves = new WeakMap<Http, Shelf>();
type Shelf = Map<string, { readonly copy: LogCopy; users: number }>;

/** Follows a remote log by way of its copy on disk, as `options.copy` asks. */
export async function* followWithCopy(
  url: URL,
  http: Http,
  download: Download,
  options: FollowOptions,
): AsyncGenerator<Chunk> {
  const shelf: Shelf = shelves.get(http) ?? new Map();
  shelves.set(http, shelf);
  const entry = shelf.get(url.href) ?? { copy: new LogCopy(), users: 0 };
  shelf.set(url.href, entry);
  entry.users++;
  try {
    if (options.copy === "keep") yield* entry.copy.record(download(null), maxUnaskedBytes);
    else yield* options.tailOnly ? entry.copy.playTail(download) : entry.copy.play(download, options.signal);
  } finally {
    entry.users--;
    shelf.delete(url.href);
    shelf.set(url.href, entry);
    trim(shelf);
  }
}

/** The latest copy stays whatever its size. One that the disk refused goes, so that it can be tried again. */
function trim(shelf: Shelf): void {
  let [count, bytes] = [0, 0];
  for (const [url, { copy, users }] of [...shelf].reverse()) {
    if (users > 0) continue;
    const { spool } = copy;
    const fits = count === 0 || (count < maxIdleCopies && bytes + spool.size <= maxIdleBytes);
    if (fits && spool.size > 0 && !spool.problem) [count, bytes] = [count + 1, bytes + spool.size];
    else {
      spool.close();
      shelf.delete(url);
    }
  }
}
