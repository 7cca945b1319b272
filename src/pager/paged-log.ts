import type { Chunk, LogSource } from "../follow/chunk.ts";
import { Spool } from "../follow/spool.ts";
import type { LogPages, PagesStatus } from "../model/log-pages.ts";
import type { Priority } from "../net/host-queue.ts";
import { LogDecoder } from "../parse/decoder.ts";
import { cleanLine, oneLine, stripEscapes } from "../text/sanitize.ts";
import type { Clock } from "../time/clock.ts";
import { Notifier } from "../time/notifier.ts";
import { LineIndex } from "./line-index.ts";

const cachedPages = 4;
const searchSliceMs = 15;

/** A whole log for the viewer. It has a follower and a parser of its own, as the watch may have read only a part. */
export class PagedLog implements LogPages {
  readonly subscribe: LogPages["subscribe"];
  readonly #stopper = new AbortController();
  readonly #clock: Clock;
  readonly #notifier: Notifier;
  readonly #cache = new Map<number, { firstLine: number; lines: string[] }>();
  #index = new LineIndex(new Spool());
  #decoder = new LogDecoder();
  #isOver = false;
  #plainFile: string | undefined;
  #latest: Pick<PagesStatus, "location" | "readingShare" | "problem">;
  #status: PagesStatus;

  constructor(source: LogSource, clock: Clock, crash: (error: unknown) => void) {
    this.#clock = clock;
    this.#notifier = new Notifier(
      clock,
      () => this.#refresh(),
      () => 100,
    );
    this.subscribe = this.#notifier.subscribe;
    this.#latest = { location: source.location, readingShare: 0, problem: null };
    this.#status = { ...this.#latest, lineCount: 0, stages: [], causeLine: null };
    this.#load(source).catch(crash);
  }

  readonly status = (): PagesStatus => this.#status;

  line(number: number): string {
    const page = this.#index.pageOf(number);
    let cached = this.#cache.get(page);
    if (!cached) {
      const { firstLine, text } = this.#index.read(page);
      cached = { firstLine, lines: text.split("\n") };
      if (this.#cache.size >= cachedPages) this.#cache.clear();
      this.#cache.set(page, cached);
    }
    return cleanLine(cached.lines[number - cached.firstLine] ?? "");
  }

  async search(pattern: RegExp, start: number, direction: 1 | -1, signal: AbortSignal): Promise<number | null> {
    const index = this.#index;
    const { pageCount } = index;
    const firstPage = index.pageOf(start);
    let sliceStart = this.#clock.steady();
    // The first page comes twice: for the part ahead, and after going round for the part behind.
    for (let step = 0; step <= pageCount && !signal.aborted; step++) {
      const { firstLine, text } = index.read((firstPage + direction * step + pageCount) % pageCount);
      if (pattern.test(stripEscapes(text))) {
        const hits = text.split("\n").flatMap((line, at) => (pattern.test(cleanLine(line)) ? [firstLine + at] : []));
        const ahead = step === 0 ? hits.filter((line) => (line - start) * direction >= 0) : hits;
        const hit = ahead.at(direction === 1 ? 0 : -1);
        if (hit !== undefined) return hit;
      }
      if (this.#clock.steady() - sliceStart < searchSliceMs) continue;
      await new Promise(setImmediate);
      sliceStart = this.#clock.steady();
    }
    return null;
  }

  close(): void {
    this.#stopper.abort();
    this.#notifier.stop();
    this.#index.spool.close();
  }

  async #load(source: LogSource): Promise<void> {
    const { signal } = this.#stopper;
    // Someone is waiting for the first read, but later polls must not crowd out the watch itself.
    const priority = (): Priority => (this.#latest.readingShare === null ? "on-screen" : "urgent");
    for await (const chunk of source.follow({ signal, priority }).chunks) {
      if (signal.aborted) return;
      this.#latest = { ...this.#latest, ...this.#take(chunk) };
      this.#notifier.request();
    }
  }

  #take(chunk: Chunk): Partial<PagesStatus> {
    switch (chunk.kind) {
      case "start":
        this.#useSpool(new Spool());
        this.#decoder = new LogDecoder();
        this.#plainFile = chunk.plainFile;
        return { location: chunk.location, readingShare: 0 };
      case "data":
        this.#append(chunk.bytes);
        return this.#latest.readingShare === null ? {} : { readingShare: chunk.share ?? 0 };
      case "caught-up":
        return { readingShare: null, problem: null };
      case "end":
        this.#isOver = true;
        return { readingShare: null, problem: chunk.warning ?? null };
      case "absent":
        return { readingShare: null, problem: "the log is not there" };
      case "stalled":
        return { problem: oneLine(chunk.fault.message) };
    }
  }

  #append(bytes: Buffer): void {
    const text = this.#decoder.push(bytes);
    if (this.#plainFile && !this.#decoder.recodes) this.#useSpool(Spool.over(this.#plainFile));
    this.#plainFile = undefined;
    this.#cache.delete(this.#index.pageCount - 1);
    this.#index.append(text);
  }

  #useSpool(spool: Spool): void {
    this.#index.spool.close();
    this.#index = new LineIndex(spool);
    this.#cache.clear();
  }

  #refresh(): void {
    const { backend, builder } = this.#decoder.digests(this.#isOver).at(-1) ?? {};
    const backendCause = backend?.verdict === "failed" ? backend.lastError?.cause : null;
    this.#status = {
      ...this.#latest,
      problem: this.#index.spool.problem ?? this.#latest.problem,
      lineCount: this.#index.lineCount,
      stages: builder?.stages ?? [],
      causeLine: (builder?.cause ?? backendCause)?.line ?? null,
    };
  }
}
