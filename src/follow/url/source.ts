import { Fault, htmlInsteadOf, StatusFault, tryLater } from "../../net/fault.ts";
import type { Http } from "../../net/http.ts";
import { type Pace, Poller, type PollOutcome } from "../../net/poller.ts";
import type { Reply } from "../../net/reply.ts";
import { withoutSecrets } from "../../text/secrets.ts";
import { CountedStream, peek } from "../byte-streams.ts";
import { type Chunk, type FollowOptions, type LogSource, tailBytes } from "../chunk.ts";
import { Cursor, Rewritten } from "../cursor.ts";
import { DamagedGzip, isGzip, unpack } from "../gzip.ts";
import { followWithCopy } from "./copies.ts";
import type { Download } from "./copy.ts";
import { RangePlan, sizeOf, startOf } from "./range-plan.ts";

const logPace: Pace = { quickMs: 2000, slowMs: 10_000, hurriedMs: 300 };

/**
 * `urls` are the log's plain name and then its gzipped one, if it has both: Copr redirects from the first to the
 * second, but other servers answer 404.
 */
export function urlSource(urls: readonly [URL, ...URL[]], http: Http, intervalMs: number | undefined): LogSource {
  // The log's times are those of the server that the redirects lead to.
  let server = urls[0];
  const noteServer = (url: URL): void => {
    server = url;
  };
  return {
    location: withoutSecrets(urls[0].href),
    canReread: true,
    isRemote: true,
    now: () => http.serverNow(server),
    follow(options) {
      const poller = new Poller(http.clock, logPace, intervalMs);
      const download: Download = (cursor) => new UrlReader(urls, http, options, noteServer).follow(poller, cursor);
      const chunks = options.copy ? followWithCopy(urls[0], http, download, options) : download(null);
      return { chunks, hurry: () => poller.hurry() };
    },
  };
}

/** The result of reading a reply: the log's status chunk, or `more` when there is more to fetch at once. */
type ReplyEnd = Chunk | "more";

class UrlReader {
  readonly #urls: readonly URL[];
  readonly #http: Http;
  readonly #options: FollowOptions;
  readonly #noteServer: (url: URL) => void;
  readonly #plan: RangePlan;
  #cursor: Cursor | null = null;
  #modifiedAt: number | null = null;
  #gzippedFirst: boolean;
  /** The size of the last `.gz` download that stopped early. Only a second of that size proves that the file is cut. */
  #damagedAtBytes = -1;

  constructor(urls: readonly URL[], http: Http, options: FollowOptions, noteServer: (url: URL) => void) {
    this.#urls = urls;
    this.#http = http;
    this.#options = options;
    this.#noteServer = noteServer;
    this.#plan = new RangePlan(options.tailOnly !== undefined);
    this.#gzippedFirst = options.isFinished ?? false;
  }

  async *follow(poller: Poller, cursor: Cursor | null): AsyncGenerator<Chunk> {
    this.#cursor = cursor;
    for await (const item of poller.run(() => this.#poll(), this.#options.signal)) {
      yield item instanceof Fault ? { kind: "stalled", fault: item } : item;
    }
  }

  async *#poll(): AsyncGenerator<Chunk, PollOutcome> {
    const offsetBefore = this.#cursor?.offset;
    const outcome = yield* this.#fetch();
    if (outcome === "more") return outcome;
    yield outcome;
    if (outcome.kind === "end") return "finished";
    return this.#cursor?.offset === offsetBefore ? "quiet" : "news";
  }

  async *#fetch(): AsyncGenerator<Chunk, ReplyEnd> {
    let reply: Reply | null = null;
    try {
      reply = await this.#request();
      if (!reply) return { kind: "absent" };
      this.#noteServer(reply.url);
      return yield* this.#read(reply);
    } catch (error) {
      this.#plan.forgetVersion();
      if (!(error instanceof Rewritten)) throw error;
      this.#cursor = null;
      return "more";
    } finally {
      reply?.close();
    }
  }

  /** Requests the log under each of its names in turn. Returns `null` when it is under neither. */
  async #request(): Promise<Reply | null> {
    const { signal, priority = () => "on-screen", isBulky: bulk = true } = this.#options;
    const urls = this.#gzippedFirst ? this.#urls.toReversed() : this.#urls;
    this.#gzippedFirst = false;
    const headers = (url: URL): Record<string, string> => (isGzipUrl(url) ? {} : this.#plan.headers(this.#cursor));
    let refusal: number | null = null;
    for (const url of urls) {
      const reply = await this.#http.get(url, { signal, priority, bulk, headers });
      if ([200, 206, 304, 416].includes(reply.status)) return reply;
      reply.close();
      // Object stores answer 403 for a missing file, so the other name is still worth trying.
      if (reply.status !== 404 && reply.status !== 410) refusal = reply.status;
      if (isGzipUrl(reply.url) && !isGzipUrl(url)) break;
    }
    if (refusal) throw new StatusFault(refusal);
    return null;
  }

  async *#read(reply: Reply): AsyncGenerator<Chunk, ReplyEnd> {
    const { status, headers } = reply;
    // The range starts inside what was read, so "not satisfiable" means that the log has shrunk.
    if (status === 416 && this.#cursor?.offset) throw new Rewritten();
    if (status === 416) this.#plan.stopProbing();
    if (status === 304 || status === 416) return { kind: "caught-up", modifiedAt: this.#modifiedAt };

    const position = startOf(reply);
    const size = sizeOf(reply);
    if (position > (this.#cursor?.offset ?? 0)) throw new Fault("the server sent the wrong range", tryLater, "passing");
    const body = new CountedStream(reply.body);
    const wire = await peek(body, 2);
    const packed = position === 0 && isGzip(wire.start);
    if (packed && status === 206) {
      this.#plan.stopUsingRanges();
      return "more";
    }
    const { tailOnly } = this.#options;
    if (status === 200 && tailOnly?.otherwise === "skip" && (size ?? 0) > tailOnly.overBytes) {
      return {
        kind: "end",
        modifiedAt: null,
        warning: "it is too large for a status line, and cannot be read from its tail",
      };
    }

    try {
      const text = await peek(packed ? unpack(wire.stream) : wire.stream, 16);
      if (status === 200 && isHtml(reply, text.start)) throw htmlInsteadOf("a log");
      if (!this.#cursor) {
        this.#cursor = new Cursor();
        yield { kind: "start", offset: 0, location: withoutSecrets(reply.url.href) };
      }
      for await (const bytes of this.#cursor.resume(text.stream, position)) {
        this.#plan.noteFresh(bytes.length);
        yield { kind: "data", bytes, share: size ? Math.min(1, (position + body.byteCount) / size) : null };
      }
    } catch (error) {
      if (!(error instanceof DamagedGzip)) throw error;
      if (body.byteCount === this.#damagedAtBytes) return { kind: "end", modifiedAt: null, warning: error.message };
      this.#damagedAtBytes = body.byteCount;
      throw new Fault("the gzipped log arrived incomplete", tryLater, "passing");
    }

    this.#modifiedAt = Date.parse(headers["last-modified"] ?? "") || null;
    // A proxy may compress a live log on the way, which says nothing about the build.
    if (isGzipUrl(reply.url) || (packed && !headers["content-encoding"])) {
      return { kind: "end", modifiedAt: this.#modifiedAt };
    }
    const wasProbe = this.#plan.stopProbing();
    if (status === 206 && size && this.#cursor.offset < size) {
      if (wasProbe && tailOnly && size > tailOnly.overBytes) {
        this.#cursor = new Cursor(size - tailBytes);
        yield { kind: "start", offset: this.#cursor.offset, location: withoutSecrets(reply.url.href) };
      }
      return "more";
    }
    this.#plan.noteVersion(headers.etag);
    return { kind: "caught-up", modifiedAt: this.#modifiedAt };
  }
}

function isGzipUrl(url: URL): boolean {
  return url.pathname.endsWith(".gz");
}

/** Whether a reply is an HTML page. Some servers label every unknown file as HTML, so the content is checked too. */
function isHtml({ headers }: Reply, start: Buffer): boolean {
  const text = start.toString("utf8", 0, 512).trimStart();
  return (
    /^<(?:!doctype|html|head|body)/i.test(text) || (text.startsWith("<") && /html/.test(headers["content-type"] ?? ""))
  );
}
