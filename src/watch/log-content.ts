import type { BackendLog } from "../model/backend-log.ts";
import type { BuilderLog } from "../model/builder-log.ts";
import type { Cause } from "../model/cause.ts";
import { type Identity, mergeIdentities } from "../model/identity.ts";
import type { Reading, StageStart } from "../model/observation.ts";
import type { LogKind, Stage } from "../model/vocabulary.ts";
import { LogDecoder } from "../parse/decoder.ts";

const maxStageStarts = 100;

/** What one followed log has said, across however many times it was rewritten. */
export class LogContent {
  /** The latest pass. While a rewritten log is read again, `#shown` stays on the one before. */
  decoder = new LogDecoder();
  wasCaughtUp = false;
  isTailOnly = false;
  verdictSeenAt: number | null = null;
  modifiedAt: number | null = null;

  readonly #clock: () => number;
  #shown = this.decoder;
  #location = "";
  #hasGrown = false;
  /** Of a log that is joined at its tail: what its head said. */
  #headIdentity: Identity = {};
  #verdicts: { backend: BackendLog["verdict"]; builder: BuilderLog["verdict"] } = { backend: null, builder: null };
  #stageStarts: StageStart[] = [];
  #stageSeen: Stage | null = null;

  constructor(clock: () => number) {
    this.#clock = clock;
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

  /** A cause found in a tail could be an echo, and its line number would be wrong. */
  explain(): Cause | null {
    return this.wasCaughtUp && !this.isTailOnly ? (this.#shown.builder?.explain() ?? null) : null;
  }

  tail(count: number): string[] {
    return (this.kind && (this.#shown.backend ?? this.#shown.builder)?.tail(count)) ?? [];
  }

  begin(offset: number, location: string, expected: LogKind | null): void {
    this.isTailOnly = offset > 0;
    this.#headIdentity = this.isTailOnly ? this.identity : {};
    this.decoder = new LogDecoder(this.isTailOnly ? (this.decoder.kind ?? expected ?? "builder") : undefined);
    if (!this.wasCaughtUp) this.#shown = this.decoder;
    this.#location = location;
  }

  /** Returns the bytes as UTF-8. */
  push(bytes: Buffer): Buffer {
    this.#hasGrown = true;
    return this.decoder.push(bytes);
  }

  catchUp(modifiedAt: number | null, isOver: boolean): void {
    if (isOver) this.decoder.end();
    else this.decoder.pause();
    // A log that was emptied, or swapped for a page of excuses, does not erase what the real one said.
    if (this.decoder.kind || !this.kind) this.#shown = this.decoder;
    this.#verdicts = { backend: this.backend?.log.verdict ?? null, builder: this.builder?.log.verdict ?? null };
    const verdict = this.#verdicts.backend ?? this.#verdicts.builder;
    this.verdictSeenAt = verdict ? (this.verdictSeenAt ?? Date.now()) : null;
    // Growth that was watched is timed here, so that a server's wrong clock cannot make a busy log look quiet.
    if (!this.wasCaughtUp) this.modifiedAt = modifiedAt;
    else if (this.#hasGrown) this.modifiedAt = this.#clock();
    this.#noteStage();
    this.#hasGrown = false;
    this.wasCaughtUp = true;
  }

  #noteStage(): void {
    const stage = this.#shown.builder?.state.stage ?? null;
    if (stage && stage !== this.#stageSeen && this.wasCaughtUp) {
      this.#stageStarts = [...this.#stageStarts.slice(-maxStageStarts), { stage, at: this.#clock() }];
    }
    this.#stageSeen = stage;
  }

  #reading<Log extends BackendLog | BuilderLog>(log: Log, verdict: Log["verdict"]): Reading<Log> {
    return {
      log: this.isTailOnly ? { ...log, identity: mergeIdentities(this.#headIdentity, log.identity) } : log,
      verdict,
      location: this.#location,
      modifiedAt: this.modifiedAt,
      stageStarts: this.#stageStarts,
    };
  }
}
