import { Fault, faultOfError, htmlInsteadOf, StatusFault, tryLater } from "../net/fault.ts";
import type { Http, Reply } from "../net/http.ts";
import { type Pace, Pacer } from "../net/pacer.ts";
import { CountedStream, peek } from "./byte-streams.ts";
import { type Chunk, type FollowOptions, type LogSource, tailBytes } from "./chunk.ts";
import { Cursor, Rewritten } from "./cursor.ts";
import { DamagedGzip, isGzip, unpack } from "./gzip.ts";
import { namesOf } from "./names.ts";
import { RangePlan, sizeOf, startOf } from "./range-plan.ts";

const logPace: Pace = { quickMs: 2000, slowMs: 10_000, hurriedMs: 300 };

export function urlSource(url: URL, http: Http, intervalMs: number | undefined): LogSource {
  return {
    location: url.href,
    medium: "url",
    follow(options) {
      const pacer = new Pacer(logPace, intervalMs);
      return { chunks: new UrlReader(url, http, options).follow(pacer), hurry: () => pacer.hurry() };
    },
  };
}

/** How a poll ends: with how the log stands, or knowing that there is more to fetch at once. */
type Outcome = Chunk | "more";

class UrlReader {
  readonly #http: Http;
  readonly #options: FollowOptions;
  /** Copr redirects a missing log to its `.gz`, but other servers answer 404, so both are tried. */
  readonly #urls: readonly URL[];
  readonly #plan: RangePlan;
  #cursor: Cursor | null = null;
  #modifiedAt: number | null = null;
  #gzippedFirst: boolean;
  /** Of the last `.gz` that stopped early. Only a second one of that size proves that the file itself is cut. */
  #damagedAtBytes = -1;

  constructor(url: URL, http: Http, options: FollowOptions) {
    const { plain, gzipped } = namesOf(url.pathname);
    const paths = gzipped && plain.endsWith(".log") ? [plain, gzipped] : [plain];
    this.#urls = paths.map((pathname) => Object.assign(new URL(url), { pathname }));
    this.#http = http;
    this.#options = options;
    this.#plan = new RangePlan(options.tailOnly !== undefined);
    this.#gzippedFirst = options.finished ?? false;
  }

  async *follow(pacer: Pacer): AsyncGenerator<Chunk> {
    const { signal } = this.#options;
    while (!signal.aborted) {
      const offsetBefore = this.#cursor?.offset;
      const outcome = yield* this.#poll();
      if (outcome === "more" || signal.aborted) continue;
      yield outcome;
      if (outcome.kind === "end") return;
      if (outcome.kind === "stalled") await pacer.afterFault(outcome.fault, signal);
      else if (this.#cursor?.offset !== offsetBefore) await pacer.afterNews(signal);
      else await pacer.afterQuiet(signal);
    }
  }

  async *#poll(): AsyncGenerator<Chunk, Outcome> {
    let reply: Reply | null = null;
    try {
      reply = await this.#request();
      return reply ? yield* this.#read(reply) : { kind: "absent" };
    } catch (error) {
      this.#plan.forgetVersion();
      if (!(error instanceof Rewritten)) return { kind: "stalled", fault: faultOfError(error) };
      this.#cursor = null;
      return "more";
    } finally {
      reply?.close();
    }
  }

  /** `null` when the log is under neither name. */
  async #request(): Promise<Reply | null> {
    const { signal, priority = () => "on-screen" } = this.#options;
    const urls = this.#gzippedFirst ? this.#urls.toReversed() : this.#urls;
    this.#gzippedFirst = false;
    const bulk = !this.#urls[0]?.pathname.endsWith("/backend.log");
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

  async *#read(reply: Reply): AsyncGenerator<Chunk, Outcome> {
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
        yield { kind: "start", offset: 0, location: reply.url.href };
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
        yield { kind: "start", offset: this.#cursor.offset, location: reply.url.href };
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

/** Some servers label every unknown file as HTML, so the content has a say. */
function isHtml({ headers }: Reply, start: Buffer): boolean {
  const text = start.toString("utf8", 0, 512).trimStart();
  return (
    /^<(?:!doctype|html|head|body)/i.test(text) || (text.startsWith("<") && /html/.test(headers["content-type"] ?? ""))
  );
}
