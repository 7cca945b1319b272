import { isDeepStrictEqual } from "node:util";
import type { Chunk, LogSource, PlainFile } from "../follow/chunk.ts";
import { Spool } from "../follow/spool.ts";
import type { FetchedTail, LogPages, Matches, PagesStatus, Query } from "../model/log-pages.ts";
import type { Priority } from "../net/host-queue.ts";
import { type Diagnose, LogDecoder } from "../parse/decoder.ts";
import { cleanLine, oneLine } from "../text/sanitize.ts";
import type { Clock } from "../time/clock.ts";
import { Notifier } from "../time/notifier.ts";
import { type LastLines, readLastLines } from "./last-lines.ts";
import { LineIndex } from "./line-index.ts";
import { Search } from "./search.ts";

/** When more than this many bytes are still to be read, the end of the log is fetched first. */
const longReadBytes = 1024 * 1024;

/** One reading of the log, from its first byte. */
interface Pass {
  readonly edition: number;
  readonly decoder: LogDecoder;
  readonly plainFile?: PlainFile;
  index: LineIndex;
  /**
   * The log's last lines, fetched ahead of the rest: `undefined` until asked for, then `null` unless they have come.
   */
  lastLines?: LastLines | null;
}

/** A whole log, paged for the viewer. The log is parsed afresh here, as the watch may have read only a part of it. */
export class PagedLog implements LogPages {
  readonly subscribe: LogPages["subscribe"];
  readonly #source: LogSource;
  readonly #diagnose: Diagnose;
  readonly #clock: Clock;
  readonly #crash: (error: unknown) => void;
  readonly #stopper = new AbortController();
  readonly #notifier: Notifier;
  #pass: Pass;
  #hasEnded = false;
  #search: Search | null = null;
  #readStatus: Pick<PagesStatus, "location" | "readingShare" | "problem">;
  #status: PagesStatus;

  constructor(source: LogSource, diagnose: Diagnose, clock: Clock, crash: (error: unknown) => void) {
    this.#source = source;
    this.#diagnose = diagnose;
    this.#pass = newPass(0, diagnose);
    this.#clock = clock;
    this.#crash = crash;
    this.#notifier = new Notifier(
      clock,
      () => this.#refresh(),
      () => 100,
    );
    this.subscribe = this.#notifier.subscribe;
    this.#readStatus = { location: source.location, readingShare: 0, problem: null };
    this.#status = this.#computeStatus();
    this.#load().catch(crash);
  }

  readonly status = (): PagesStatus => this.#status;

  line(number: number): string {
    const { index, lastLines } = this.#pass;
    return cleanLine(number < 0 ? (lastLines?.lines.at(number) ?? "") : index.line(number));
  }

  search(query: Query): Matches {
    this.endSearch();
    this.#refresh();
    this.#search = new Search(query, this.#clock, this.#notifier.request);
    this.#search.cover(this.#pass.index);
    return this.#search;
  }

  endSearch(): void {
    this.#search?.stop();
    this.#search = null;
  }

  close(): void {
    this.endSearch();
    this.#stopper.abort();
    this.#notifier.stop();
    this.#pass.index.spool.close();
  }

  async #load(): Promise<void> {
    const { signal } = this.#stopper;
    // The user is waiting for the first read, but later polls must not crowd out the watch itself.
    const priority = (): Priority => (this.#readStatus.readingShare === null ? "on-screen" : "urgent");
    for await (const chunk of this.#source.follow({ signal, priority, copy: "use" }).chunks) {
      if (signal.aborted) return;
      const before = this.#readStatus;
      this.#readStatus = { ...before, ...this.#applyChunk(chunk) };
      if (chunk.kind !== "caught-up" || !isDeepStrictEqual(before, this.#readStatus)) this.#notifier.request();
    }
  }

  #applyChunk(chunk: Chunk): Partial<PagesStatus> {
    switch (chunk.kind) {
      case "start":
        this.#search?.stop();
        this.#pass.index.spool.close();
        this.#pass = newPass(this.#pass.edition + 1, this.#diagnose, chunk.plainFile);
        return { location: chunk.location, readingShare: 0 };
      case "data":
        this.#append(chunk.bytes);
        if (this.#readStatus.readingShare === null) return {};
        this.#fetchLastLines(chunk.share).catch(this.#crash);
        return { readingShare: chunk.share ?? 0, problem: null };
      case "caught-up":
        return { readingShare: null, problem: null };
      case "end":
        this.#hasEnded = true;
        return { readingShare: null, problem: chunk.warning ?? null };
      case "absent":
        return { readingShare: null, problem: "the log is not there" };
      case "stalled":
        return { problem: oneLine(chunk.fault.message) };
    }
  }

  #append(bytes: Buffer): void {
    const pass = this.#pass;
    const isFirst = pass.decoder.byteCount === 0;
    const text = pass.decoder.push(bytes);
    const path = isFirst && !pass.decoder.recodes && pass.plainFile?.();
    if (path) pass.index = new LineIndex(Spool.over(path));
    pass.index.append(text);
  }

  async #fetchLastLines(share: number | null): Promise<void> {
    const pass = this.#pass;
    const { byteCount, recodes } = pass.decoder;
    const bytesLeft = share ? byteCount / share - byteCount : 0;
    if (pass.lastLines !== undefined || !pass.plainFile || recodes || bytesLeft < longReadBytes) return;
    pass.lastLines = null;
    pass.lastLines = await readLastLines(this.#source, this.#stopper.signal);
    this.#notifier.request();
  }

  #refresh(): void {
    const { edition, byteCount } = this.#status;
    this.#status = this.#computeStatus();
    if (this.#status.edition !== edition || this.#status.byteCount !== byteCount) this.#search?.cover(this.#pass.index);
  }

  #computeStatus(): PagesStatus {
    const { edition, decoder, index } = this.#pass;
    const { backend, builder } = decoder.digests(this.#hasEnded).at(-1) ?? {};
    const backendCause = backend?.verdict === "failed" ? backend.lastError?.cause : null;
    return {
      ...this.#readStatus,
      edition,
      problem: index.spool.problem ?? this.#readStatus.problem,
      lineCount: index.lineCount,
      byteCount: index.spool.size,
      ending: fetchedTailOf(this.#pass),
      stages: builder?.stages ?? [],
      findings: (builder?.cause ?? backendCause)?.findings ?? [],
    };
  }
}

function newPass(edition: number, diagnose: Diagnose, plainFile?: PlainFile): Pass {
  return { edition, plainFile, decoder: new LogDecoder(diagnose), index: new LineIndex(new Spool()) };
}

function fetchedTailOf({ lastLines, index }: Pass): FetchedTail | null {
  return lastLines ? { count: lastLines.lines.length, firstLine: index.lineAt(lastLines.offset) } : null;
}
