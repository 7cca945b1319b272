import { basename } from "node:path";
import type { Chunk, Follower, FollowOptions, LogSource } from "../../follow/chunk.ts";
import { oneLine } from "../../text/sanitize.ts";
import { nameOfInput } from "../../text/words.ts";
import type { Policy } from "../policy.ts";
import type { Services } from "../services.ts";
import { LogContent } from "./content.ts";
import { type Content, isRecognized, type LogFacts, type NamedRole } from "./facts.ts";
import { Glimpse, glimpsedOverBytes } from "./glimpse.ts";
import { LineRelay, type PrintLines } from "./line-relay.ts";
import { type LogState, reduceLogState, unaskedLog } from "./state.ts";

/** Where one of a chroot's logs is, or may come to be. */
export interface LogPlace {
  readonly role: NamedRole;
  readonly isNamed: boolean;
  readonly source: LogSource;
  /** A copy for the log viewer, where the source cannot be read again. */
  readonly copy?: LogSource;
}

/** Follows one log when it is told to, and keeps the facts about it. */
export class LogWatch {
  readonly place: LogPlace;
  readonly #services: Services;
  #state: LogState;
  #content: LogContent;
  #described: Content | null = null;
  #wasAbandoned = false;
  #glimpse: Glimpse | null = null;
  #follow: {
    follower: Follower;
    stopper: AbortController;
    allowsTail: boolean;
    priority: FollowOptions["priority"];
  } | null = null;

  constructor(place: LogPlace, services: Services) {
    this.place = place;
    this.#services = services;
    this.#state = unaskedLog(services.clock.now());
    this.#content = new LogContent(place.role, place.source.location, services.diagnose);
  }

  facts(): LogFacts {
    const { role, isNamed, source } = this.place;
    const { location, isRemote, canReread } = source;
    const state = this.#state;
    this.#described ??= this.#content.describe();
    const content = this.#described;
    const mayBeTail = content.isTailOnly || (this.#follow?.allowsTail && !state.wasCaughtUp);
    const following = !this.#follow ? "no" : mayBeTail ? "tail" : "whole";
    const name = oneLine(nameOfInput(basename(location)));
    const [quietMs, glimpse] = [this.#quietMs, this.#glimpse?.log ?? null];
    return { role, name, location, isNamed, isRemote, canReread, following, state, content, quietMs, glimpse };
  }

  /** The log's latest lines. A first reading has not reached those yet, so meanwhile they come from the glimpse. */
  tail(count: number): string[] {
    const isInFirstRead = this.#state.kind === "reading" && !this.#state.wasCaughtUp && this.place.source.canReread;
    return isInFirstRead ? (this.#glimpse?.tail(count) ?? []) : this.#content.tail(count);
  }

  /** Starts to follow the log afresh, and ends any earlier reading. */
  open(options: Omit<FollowOptions, "signal">, print?: PrintLines): void {
    this.stop();
    const { role, source } = this.place;
    const stopper = new AbortController();
    // A copy on disk lets the log viewer open the log without a second download.
    const copy = this.#services.policy.hasScreen ? "keep" : undefined;
    const follower = source.follow({ ...options, copy, isBulky: role !== "backend", signal: stopper.signal });
    this.#services.polls.add(this);
    this.#follow = { follower, stopper, allowsTail: options.tailOnly !== undefined, priority: options.priority };
    this.#state = unaskedLog(this.#services.clock.now());
    this.#content = new LogContent(role, source.location, this.#services.diagnose, this.#content);
    this.#described = null;
    this.#read(follower, stopper.signal, print && new LineRelay(print)).catch(this.#services.crash);
  }

  hurry(): void {
    this.#follow?.follower.hurry();
  }

  /** Stops following the log, but keeps what it has said. */
  stop(): void {
    this.#follow?.stopper.abort();
    this.#follow = null;
    this.#endGlimpse();
    this.#services.polls.delete(this);
  }

  get #quietMs(): number {
    const { modifiedAt } = this.#content;
    return modifiedAt === null ? 0 : this.place.source.now() - modifiedAt;
  }

  get #isAbandoned(): boolean {
    return this.place.source.canReread && this.#quietMs >= this.#services.policy.patience.quietFileMs;
  }

  async #read({ chunks }: Follower, signal: AbortSignal, relay: LineRelay | undefined): Promise<void> {
    const { policy, changed, checked, streamed } = this.#services;
    for await (const chunk of chunks) {
      if (signal.aborted) return;
      const isNews = chunk.kind !== "caught-up" || this.#state.kind !== "caught-up" || this.place.source.isRemote;
      await this.#take(chunk, relay);
      if (signal.aborted) return;
      if (this.#state.wasCaughtUp) this.#endGlimpse();
      else if (chunk.kind === "data") this.#glimpseIfSlow(chunk.share);
      const notify = !isNews ? checked : chunk.kind === "caught-up" && this.#content.isStreaming ? streamed : changed;
      if (this.#content.isHopeless) await this.#take({ kind: "end", modifiedAt: null });
      // The last bytes are followed at once by a "caught-up" or "end" chunk, so one review serves both.
      if (chunk.kind !== "data" || chunk.share !== 1) notify();
      if (this.#state.kind === "ended" || (this.#state.kind !== "reading" && isDoneWith(this.facts(), policy))) return;
    }
  }

  /** On a slow link a long log takes minutes, and a screen should show its newest lines meanwhile. */
  #glimpseIfSlow(share: number | null): void {
    const { source, role } = this.place;
    const { policy, clock, crash } = this.#services;
    if (this.#glimpse || !policy.hasScreen || !source.isRemote || role === "backend") return;
    const { bytes, location, isTailOnly } = this.facts().content;
    const isSlow = clock.now() - this.#state.openedAt >= policy.patience.glimpseMs;
    const isFar = share !== null && bytes.count / share - bytes.count > glimpsedOverBytes;
    if (!isSlow || !isFar || isTailOnly || location.endsWith(".gz")) return;
    this.#glimpse = new Glimpse(source);
    this.#glimpse.follow(source, { priority: this.#follow?.priority }, this.#services).catch(crash);
  }

  #endGlimpse(): void {
    this.#glimpse?.stop();
    this.#glimpse = null;
  }

  async #take(chunk: Chunk, relay?: LineRelay): Promise<void> {
    const { clock } = this.#services;
    const { source } = this.place;
    const content = this.#content;
    const now = clock.now();
    // The last lines are printed before the state records the log's end, which may end the watch.
    if (chunk.kind === "end") await relay?.end(content.kind);
    if (content !== this.#content) return;
    const isQuiet = chunk.kind === "caught-up" && this.#state.kind === "caught-up";
    this.#state = reduceLogState(this.#state, chunk, now);
    // Most polls bring nothing, and what the log has said then stays the same object.
    if (isQuiet && this.#isAbandoned === this.#wasAbandoned) return;
    this.#described = null;
    if (chunk.kind === "start") {
      content.begin(chunk);
      relay?.restart();
    } else if (chunk.kind === "data") {
      const text = content.push(chunk.bytes);
      await relay?.push(text, content.kind);
    } else if (chunk.kind === "caught-up" || chunk.kind === "end") {
      content.noteModified(chunk.modifiedAt, source.now());
      this.#wasAbandoned = this.#isAbandoned;
      content.catchUp(chunk.kind === "end" || this.#wasAbandoned, now, source.now());
    }
  }
}

/** Whether `--once` is done with a log. A 404 may be temporary, and a pipe must be drained whatever has been read. */
function isDoneWith(log: LogFacts, { readsOnce, waitsForTargets }: Policy): boolean {
  if (!readsOnce || !log.canReread) return false;
  if (log.state.kind === "absent") return !log.isRemote && !waitsForTargets;
  return log.state.kind === "caught-up" && (isRecognized(log) || !waitsForTargets);
}
