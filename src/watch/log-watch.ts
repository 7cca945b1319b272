import type { Chunk, Follower, FollowOptions, LogSource } from "../follow/chunk.ts";
import type { BackendLog } from "../model/backend-log.ts";
import type { BuilderLog } from "../model/builder-log.ts";
import type { Cause } from "../model/cause.ts";
import { type Identity, mergeIdentities } from "../model/identity.ts";
import type { Reading, StageStart } from "../model/observation.ts";
import type { LogKind, Stage } from "../model/vocabulary.ts";
import type { Fault } from "../net/fault.ts";
import type { Context } from "./context.ts";
import { LogDecoder } from "./log-decoder.ts";
import { LogEcho } from "./log-echo.ts";

/** Less than this does not count as a recovery, or a trickling server would hold a finished watch for ever. */
const recoveryBytes = 64 * 1024;
const maxStageStarts = 100;
const largeLogBytes = 2 * 1024 * 1024;

export type LogStatus = "unasked" | "reading" | "caught-up" | "absent" | "stalled" | "ended";

export interface LogWatchOptions extends Omit<FollowOptions, "signal"> {
  /** What its name suggests. */
  readonly expected: LogKind | null;
  readonly clock: () => number;
  readonly onLines?: (lines: string[]) => Promise<void>;
}

/** Follows one log through its parser, and remembers how the following goes. */
export class LogWatch {
  readonly source: LogSource;
  readonly expected: LogKind | null;
  status: LogStatus = "unasked";
  /** It has been there at some time. */
  wasSeen = false;
  wasCaughtUp = false;
  isTailOnly = false;
  fault: Fault | null = null;
  /** Since when it has been absent or stalled. */
  troubleSince: number | null = null;
  /** How many polls in a row have found it absent. */
  absences = 0;
  /** The last complete answer was asked for no earlier than this. */
  currentAsOf = 0;
  verdictSeenAt: number | null = null;
  checkedAt: number | null = null;
  modifiedAt: number | null = null;
  readingShare: number | null = null;
  warning: string | undefined;
  /** The latest pass. While a rewritten log is read again, `#shown` stays on the one before. */
  decoder = new LogDecoder();

  #shown = this.decoder;
  #location: string;
  #headIdentity: Identity = {};
  #verdicts: { backend: BackendLog["verdict"]; builder: BuilderLog["verdict"] } = { backend: null, builder: null };
  #stageStarts: StageStart[] = [];
  #stageSeen: Stage | null = null;
  #freshBytes = 0;
  #askedAt = Date.now();
  readonly #stopper = new AbortController();
  readonly #allowsTail: boolean;
  readonly #clock: () => number;
  readonly #follower: Follower;
  readonly #echo: LogEcho | null;

  constructor(source: LogSource, { expected, clock, onLines, ...options }: LogWatchOptions, context: Context) {
    this.source = source;
    this.expected = expected;
    this.#clock = clock;
    this.#allowsTail = options.tailOnly !== undefined;
    this.#location = source.location;
    this.#echo = onLines ? new LogEcho(onLines) : null;
    this.#follower = source.follow({ ...options, signal: this.#stopper.signal });
    this.#run(context).catch(context.crash);
  }

  get kind(): LogKind | null {
    return this.#shown.kind;
  }

  get backend(): Reading<BackendLog> | null {
    const log = this.kind && this.#shown.backend?.state;
    return log ? this.#reading(log, this.#verdicts.backend) : null;
  }

  get builder(): Reading<BuilderLog> | null {
    const log = this.kind && this.#shown.builder?.state;
    return log ? this.#reading(log, this.#verdicts.builder) : null;
  }

  get identity(): Identity {
    return (this.backend ?? this.builder)?.log.identity ?? {};
  }

  get hasVerdict(): boolean {
    return this.verdictSeenAt !== null;
  }

  get isStopped(): boolean {
    return this.#stopper.signal.aborted;
  }

  /** It was joined at its tail, or that is still to be decided. */
  get mayBeTailOnly(): boolean {
    return this.isTailOnly || (this.#allowsTail && !this.wasCaughtUp);
  }

  /** It has been read to its end, or found missing. */
  get hasAnswered(): boolean {
    return this.wasCaughtUp || this.status === "ended" || this.status === "absent";
  }

  explain(): Cause | null {
    return this.wasCaughtUp && !this.isTailOnly ? (this.#shown.builder?.explain() ?? null) : null;
  }

  tail(count: number): string[] {
    return (this.kind && (this.#shown.backend ?? this.#shown.builder)?.tail(count)) ?? [];
  }

  hurry(): void {
    this.#follower.hurry();
  }

  stop(): void {
    this.#stopper.abort();
  }

  #reading<Log extends BackendLog | BuilderLog>(log: Log, verdict: Log["verdict"]): Reading<Log> {
    const whole = this.isTailOnly ? { ...log, identity: mergeIdentities(this.#headIdentity, log.identity) } : log;
    return {
      log: whole,
      verdict,
      location: this.#location,
      modifiedAt: this.modifiedAt,
      stageStarts: this.#stageStarts,
    };
  }

  async #run({ options, changed }: Context): Promise<void> {
    for await (const chunk of this.#follower.chunks) {
      if (this.isStopped) return;
      await this.#take(chunk);
      changed();
      if (this.status === "ended" || (options.once && this.#isAnswered(options.wait))) return;
    }
  }

  #isAnswered(waits: boolean): boolean {
    if (this.status === "absent") return this.source.medium === "file" && !waits;
    return this.status === "caught-up" && (this.kind !== null || !waits) && this.source.medium !== "pipe";
  }

  async #take(chunk: Chunk): Promise<void> {
    switch (chunk.kind) {
      case "start":
        return this.#begin(chunk.offset, chunk.location);
      case "data": {
        const text = this.decoder.push(chunk.bytes);
        this.#noteData(chunk.bytes.length, chunk.share);
        return this.#echo?.push(text, this.decoder.kind);
      }
      case "caught-up":
        this.decoder.pause();
        return this.#noteCaughtUp("caught-up", chunk.modifiedAt);
      case "end":
        this.decoder.end();
        this.warning = chunk.warning;
        await this.#echo?.end(this.decoder.kind);
        return this.#noteCaughtUp("ended", chunk.modifiedAt);
      case "absent":
        this.absences++;
        this.#noteAnswer();
        return this.#noteTrouble("absent", null);
      case "stalled":
        this.absences = 0;
        return this.#noteTrouble("stalled", chunk.fault);
    }
  }

  #begin(offset: number, location: string): void {
    this.isTailOnly = offset > 0;
    this.#headIdentity = this.decoder.builder?.state.identity ?? {};
    this.decoder = new LogDecoder(this.isTailOnly ? (this.decoder.kind ?? this.expected ?? "builder") : undefined);
    if (!this.wasCaughtUp) this.#shown = this.decoder;
    this.#echo?.restart();
    this.#location = location;
    this.wasSeen = true;
    this.status = "reading";
  }

  #noteData(byteCount: number, share: number | null): void {
    this.status = "reading";
    this.#freshBytes += byteCount;
    this.checkedAt = Date.now();
    if (this.#freshBytes > recoveryBytes) [this.troubleSince, this.fault] = [null, null];
    if (this.#freshBytes > largeLogBytes) this.readingShare = share;
    if (this.decoder.isHopeless && this.kind === null) this.status = "ended";
  }

  #noteCaughtUp(status: LogStatus, modifiedAt: number | null): void {
    // A log that was emptied, or swapped for a page of excuses, does not erase what the real one said.
    if (this.decoder.kind || !this.kind) this.#shown = this.decoder;
    this.#verdicts = { backend: this.backend?.log.verdict ?? null, builder: this.builder?.log.verdict ?? null };
    const hasVerdict = this.#verdicts.backend ?? this.#verdicts.builder;
    this.verdictSeenAt = hasVerdict ? (this.verdictSeenAt ?? Date.now()) : null;
    // Growth that was watched is timed here, so that a server's wrong clock cannot make a busy log look quiet.
    if (!this.wasCaughtUp) this.modifiedAt = modifiedAt;
    else if (this.#freshBytes > 0) this.modifiedAt = this.#clock();
    this.#noteStage();
    this.#noteAnswer();
    this.checkedAt = Date.now();
    this.status = status;
    this.wasCaughtUp = true;
    this.absences = 0;
    this.#freshBytes = 0;
    this.readingShare = null;
    this.troubleSince = null;
    this.fault = null;
  }

  #noteStage(): void {
    const stage = this.#shown.builder?.state.stage ?? null;
    if (stage && stage !== this.#stageSeen && this.wasCaughtUp) {
      this.#stageStarts = [...this.#stageStarts.slice(-maxStageStarts), { stage, at: this.#clock() }];
    }
    this.#stageSeen = stage;
  }

  #noteAnswer(): void {
    this.currentAsOf = this.#askedAt;
    this.#askedAt = Date.now();
  }

  #noteTrouble(status: LogStatus, fault: Fault | null): void {
    this.status = status;
    this.fault = fault;
    this.#freshBytes = Math.min(this.#freshBytes, 1);
    this.troubleSince ??= Math.max(this.checkedAt ?? 0, Date.now() - (fault?.waitedMs ?? 0));
  }
}
