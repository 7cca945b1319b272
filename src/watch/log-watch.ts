import { basename } from "node:path";
import type { Chunk, Follower, FollowOptions, LogSource } from "../follow/chunk.ts";
import type { LogKind } from "../model/vocabulary.ts";
import type { Fault } from "../net/fault.ts";
import { oneLine } from "../text/sanitize.ts";
import type { Context } from "./context.ts";
import { LogContent } from "./log-content.ts";
import { LogEcho } from "./log-echo.ts";

/** Less than this does not count as a recovery, or a trickling server would hold a finished watch for ever. */
const recoveryBytes = 64 * 1024;
const largeLogBytes = 2 * 1024 * 1024;

type LogStatus = "unasked" | "reading" | "caught-up" | "absent" | "stalled" | "ended";

interface LogWatchOptions extends Omit<FollowOptions, "signal"> {
  /** What its name suggests. */
  readonly expected: LogKind | null;
  readonly clock: () => number;
  readonly onLines?: (lines: string[]) => Promise<void>;
}

/** Follows one log into its `content`, and remembers how the following goes. */
export class LogWatch {
  readonly source: LogSource;
  readonly expected: LogKind | null;
  readonly content: LogContent;
  status: LogStatus = "unasked";
  /** It has been there at some time. */
  wasSeen = false;
  fault: Fault | null = null;
  /** Since when it has been absent or stalled. */
  troubleSince: number | null = null;
  /** How many polls in a row have found it absent. */
  absences = 0;
  /** The last complete answer was asked for no earlier than this. */
  currentAsOf = 0;
  checkedAt: number | null = null;
  readingShare: number | null = null;
  warning: string | undefined;

  /** Since the last status. */
  #freshBytes = 0;
  #askedAt = Date.now();
  readonly #stopper = new AbortController();
  readonly #allowsTail: boolean;
  readonly #follower: Follower;
  readonly #echo: LogEcho | null;

  constructor(source: LogSource, { expected, clock, onLines, ...options }: LogWatchOptions, context: Context) {
    this.source = source;
    this.expected = expected;
    this.content = new LogContent(clock);
    this.#allowsTail = options.tailOnly !== undefined;
    this.#echo = onLines ? new LogEcho(onLines) : null;
    this.#follower = source.follow({ ...options, signal: this.#stopper.signal });
    this.#run(context).catch(context.crash);
  }

  get name(): string {
    return this.source.location === "-" ? "standard input" : oneLine(basename(this.source.location));
  }

  get isStopped(): boolean {
    return this.#stopper.signal.aborted;
  }

  /** It was joined at its tail, or that is still to be decided. */
  get mayBeTailOnly(): boolean {
    return this.content.isTailOnly || (this.#allowsTail && !this.content.wasCaughtUp);
  }

  /** It has been read to its end, or found missing. */
  get hasAnswered(): boolean {
    return this.content.wasCaughtUp || this.status === "ended" || this.status === "absent";
  }

  hurry(): void {
    this.#follower.hurry();
  }

  stop(): void {
    this.#stopper.abort();
  }

  async #run({ options, changed }: Context): Promise<void> {
    for await (const chunk of this.#follower.chunks) {
      if (this.isStopped) return;
      await this.#take(chunk);
      changed();
      if (this.status === "ended" || (options.once && this.#isEnoughForOnce(options.wait))) return;
    }
  }

  /** A 404 may be a passing one, and a pipe must be drained whatever has been read. */
  #isEnoughForOnce(waits: boolean): boolean {
    if (this.status === "absent") return this.source.medium === "file" && !waits;
    return this.status === "caught-up" && (this.content.kind !== null || !waits) && this.source.medium !== "pipe";
  }

  async #take(chunk: Chunk): Promise<void> {
    const { content } = this;
    switch (chunk.kind) {
      case "start":
        content.begin(chunk.offset, chunk.location, this.expected);
        this.wasSeen = true;
        this.status = "reading";
        return this.#echo?.restart();
      case "data": {
        const text = content.push(chunk.bytes);
        this.#noteData(chunk.bytes.length, chunk.share);
        return this.#echo?.push(text, content.decoder.kind);
      }
      case "caught-up":
        content.catchUp(chunk.modifiedAt, false);
        return this.#noteCaughtUp("caught-up");
      case "end":
        content.catchUp(chunk.modifiedAt, true);
        this.warning = chunk.warning;
        await this.#echo?.end(content.decoder.kind);
        return this.#noteCaughtUp("ended");
      case "absent":
        this.absences++;
        this.#noteAnswer();
        return this.#noteTrouble("absent", null);
      case "stalled":
        this.absences = 0;
        return this.#noteTrouble("stalled", chunk.fault);
    }
  }

  #noteData(byteCount: number, share: number | null): void {
    this.status = this.content.decoder.isHopeless && this.content.kind === null ? "ended" : "reading";
    this.#freshBytes += byteCount;
    this.checkedAt = Date.now();
    if (this.#freshBytes > recoveryBytes) [this.troubleSince, this.fault] = [null, null];
    if (this.#freshBytes > largeLogBytes) this.readingShare = share;
  }

  #noteCaughtUp(status: LogStatus): void {
    this.#noteAnswer();
    this.checkedAt = Date.now();
    this.status = status;
    this.absences = 0;
    this.#freshBytes = 0;
    this.readingShare = null;
    this.troubleSince = null;
    this.fault = null;
  }

  #noteAnswer(): void {
    this.currentAsOf = this.#askedAt;
    this.#askedAt = Date.now();
  }

  #noteTrouble(status: LogStatus, fault: Fault | null): void {
    this.status = status;
    this.fault = fault;
    this.#freshBytes = 0;
    this.readingShare = null;
    this.troubleSince ??= Math.max(this.checkedAt ?? 0, Date.now() - (fault?.waitedMs ?? 0));
  }
}
