import { EventEmitter, once } from "node:events";
import { type Chunk, tailBytes } from "../chunk.ts";
import { Cursor } from "../cursor.ts";
import { Spool } from "../spool.ts";

type Status = Exclude<Chunk, { kind: "start" | "data" }>;

/** Fetches what follows the cursor, or the whole log. */
export type Download = (cursor: Cursor | null) => AsyncIterable<Chunk>;

/** What has been downloaded of one remote log, from its first byte on. Any number of downloads may add to it. */
export class LogCopy {
  readonly spool = new Spool();
  readonly #events = new EventEmitter();
  /** The downloads that are adding to the copy, or are about to. */
  readonly #feeders = new Set<object>();
  #location = "";
  /** Counts the times that the log turned out to have been rewritten. */
  #rewriteCount = 0;
  #share: number | null = null;
  /** The last status chunk, such as `caught-up` or `end`, if one has come since the last new bytes. */
  #status: Status | null = null;

  /**
   * Passes a download on, and keeps its first `maxBytes`. The data starts at `offset`, unless a `start` chunk gives
   * another.
   */
  async *record(chunks: AsyncIterable<Chunk>, maxBytes: number, offset = 0): AsyncGenerator<Chunk> {
    let at = offset;
    this.#feeders.add(chunks);
    try {
      for await (const chunk of chunks) {
        if (chunk.kind === "start") at = chunk.offset;
        const isJoinedAtTail = chunk.kind === "start" ? at > 0 : !this.#feeders.has(chunks);
        if (isJoinedAtTail || at > Math.min(this.spool.size, maxBytes) || this.spool.problem) this.#dismiss(chunks);
        else {
          this.#feeders.add(chunks);
          this.#take(chunk, at);
          this.#events.emit("change");
        }
        if (chunk.kind === "data") at += chunk.bytes.length;
        yield chunk;
      }
    } finally {
      this.#dismiss(chunks);
    }
  }

  /** Yields the log as a follower would, and downloads only what is neither in the copy nor on its way. */
  async *play(download: Download, signal: AbortSignal): AsyncGenerator<Chunk> {
    let [seenRewrites, offset] = [-1, 0];
    let yieldedStatus: Status | null = null;
    while (!signal.aborted) {
      const { size, problem } = this.spool;
      if (this.#location && seenRewrites !== this.#rewriteCount) {
        [seenRewrites, offset, yieldedStatus] = [this.#rewriteCount, 0, null];
        yield this.#start(0);
      } else if (offset < size) {
        const bytes = this.spool.readPiece(offset, size);
        offset += bytes.length;
        yield { kind: "data", bytes, share: this.#share && (this.#share * offset) / size };
        await new Promise(setImmediate);
      } else if (problem) return yield { kind: "end", modifiedAt: null, warning: problem };
      else if (this.#status && this.#status !== yieldedStatus) {
        yieldedStatus = this.#status;
        yield yieldedStatus;
        if (yieldedStatus.kind === "end") return;
      } else if (this.#feeders.size === 0) return yield* this.#playRest(download);
      else await once(this.#events, "change", { signal }).catch(() => {});
    }
  }

  /**
   * Plays the log for a follower that wants only its tail. A gzipped log has no tail until all of it is in the copy.
   */
  async *playTail(download: Download): AsyncGenerator<Chunk> {
    if (this.#status?.kind === "caught-up" || this.#status?.kind === "end") {
      const offset = Math.max(0, this.spool.size - tailBytes);
      yield this.#start(offset);
      yield { kind: "data", bytes: this.spool.read(offset, tailBytes), share: 1 };
    } else if (!/\.gz(?:\?|$)/.test(this.#location)) return yield* download(null);
    yield { kind: "end", modifiedAt: null };
  }

  async *#playRest(download: Download): AsyncGenerator<Chunk> {
    const { spool } = this;
    const cursor = spool.size > 0 ? Cursor.after(spool.size, (offset, length) => spool.read(offset, length)) : null;
    for await (const chunk of this.record(download(cursor), Number.POSITIVE_INFINITY, spool.size)) {
      if (spool.problem) return yield { kind: "end", modifiedAt: null, warning: spool.problem };
      yield chunk.kind === "start" ? this.#start(0) : chunk;
    }
  }

  #start(offset: number): Chunk {
    return { kind: "start", offset, location: this.#location, plainFile: () => this.spool.path };
  }

  #take(chunk: Chunk, at: number): void {
    if (chunk.kind === "start") this.#location = chunk.location;
    else if (chunk.kind === "data") this.#write(chunk, at);
    else {
      if (chunk.kind === "end") this.#cutAt(at);
      if (chunk.kind === "end" || chunk.kind === "caught-up") this.#share = 1;
      this.#status = chunk;
    }
  }

  #write({ bytes, share }: Extract<Chunk, { kind: "data" }>, at: number): void {
    const held = this.spool.read(at, bytes.length);
    if (!held.equals(bytes.subarray(0, held.length))) this.#cutAt(at);
    const fresh = bytes.subarray(this.spool.size - at);
    if (fresh.length === 0) return;
    this.spool.append(fresh);
    this.#share = share;
    this.#status = null;
  }

  #cutAt(size: number): void {
    if (size >= this.spool.size) return;
    this.spool.truncate(size);
    this.#rewriteCount++;
  }

  #dismiss(feeder: object): void {
    if (!this.#feeders.delete(feeder)) return;
    // The next download may not meet the same fault or the same missing file, so that status is forgotten.
    if (this.#status?.kind === "stalled" || this.#status?.kind === "absent") this.#status = null;
    this.#events.emit("change");
  }
}
