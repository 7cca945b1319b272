import type { Diagnose } from "../../diagnose/stage-only.ts";
import type { Chunk } from "../../follow/chunk.ts";
import type { Digest } from "../../model/digest.ts";
import { type Identity, mergeIdentities, namesAnotherTask } from "../../model/identity.ts";
import { staleAfterMs } from "../../model/log-clock.ts";
import type { Growth, StageStart } from "../../model/observation.ts";
import { rememberEach } from "../../model/remember.ts";
import type { Tail } from "../../model/store.ts";
import type { LogKind, Stage } from "../../model/vocabulary.ts";
import { LogDecoder } from "../../parse/decoder.ts";
import { detach } from "../../text/sanitize.ts";
import type { Content, NamedRole } from "./facts.ts";

const maxStageStarts = 100;
const streamingGapMs = 150;
const leastQuickGrowths = 3;
const keptLostLines = 20;
/** Separates, in a tail, the lines that were lost from those of the log as it is now. No cleaned line holds it. */
const restartMark = "\f";

/** Splits a tail at its restart mark. The same lines give the same object, so a screen need not lay them out again. */
export const splitTail = rememberEach((lines: readonly string[]): Tail => {
  const mark = lines.indexOf(restartMark);
  return { lines: lines.slice(mark + 1), lost: lines.slice(0, Math.max(0, mark)) };
});

/** One reading of a log, from its start or from its tail. */
interface Pass {
  readonly decoder: LogDecoder;
  readonly location: string;
  /** The identity that the log's head gave, where this pass reads only the tail; otherwise `null`. */
  readonly head: Identity | null;
}

interface LastLines {
  readonly byteCount: number;
  readonly lines: readonly string[];
}

/** What one followed log has said, across however many times it was rewritten. */
export class LogContent {
  /** When the log last changed, by the log's own clock. */
  modifiedAt: number | null = null;

  readonly #role: NamedRole;
  readonly #diagnose: Diagnose;
  #latest: Pass;
  /** The pass that is reported. While a rewritten log is read again, the previous pass is still shown. */
  #shown: Pass;
  /** The digests of the shown pass, as of the last time that the reader caught up. */
  #confirmed: readonly Digest[] | null = null;
  #hasGrown = false;
  #growth: Growth | undefined;
  /** When the file was last written, as its server or file system reports it. */
  #writtenAt: number | null = null;
  /** When the first bytes of the latest task were read. */
  #taskSeenAt: number | undefined;
  #grewAt = Number.NEGATIVE_INFINITY;
  #quickGrowths = 0;
  #overAt: number | null = null;
  #replacedBy: Identity | null = null;
  #stageStarts: readonly StageStart[] = [];
  #stageSeen: Stage | null = null;
  /** The tail is cached because a screen asks for it every second, even while the log is quiet. */
  #tail: { readonly count: number; readonly lines: string[] } | null = null;
  #lostLines: readonly string[];
  /** The log's last lines from before it was opened anew, which are kept until it has been read again. */
  #linesBeforeReopening: LastLines | null;

  /** `earlier` is what the same log said before it was opened anew. */
  constructor(role: NamedRole, location: string, diagnose: Diagnose, earlier?: LogContent) {
    this.#diagnose = diagnose;
    this.#role = role;
    this.#lostLines = earlier ? earlier.#lostLines : [];
    this.#linesBeforeReopening = earlier ? earlier.#lastLines() : null;
    this.#latest = { decoder: new LogDecoder(diagnose), location, head: null };
    this.#shown = this.#latest;
  }

  /** Whether the log's last few growths came in quick succession, and were only more of the same stage. */
  get isStreaming(): boolean {
    return this.#quickGrowths >= leastQuickGrowths;
  }

  /** The kind of log that the latest pass has found, or `null` while that is unknown. */
  get kind(): LogKind | null {
    return this.#latest.decoder.kind;
  }

  get isHopeless(): boolean {
    return this.#latest.decoder.isHopeless && this.#shown.decoder.kind === null;
  }

  describe(): Content {
    const { decoder, location, head } = this.#shown;
    const isConfirmed = this.#shown !== this.#latest || !this.#hasGrown;
    const digests = (isConfirmed && this.#confirmed) || decoder.digests(false);
    const { backend = null, builder = null } = digests.at(-1) ?? {};
    const confirmed = this.#confirmed?.length === digests.length ? this.#confirmed.at(-1) : undefined;
    const identity = mergeIdentities(head ?? {}, builder?.identity, backend?.identity);
    const place = { location, modifiedAt: this.modifiedAt, growth: this.#growth, stageStarts: this.#stageStarts };
    const { byteCount, hasWholeLine, otherFormat } = this.#latest.decoder;
    return {
      backend: backend && {
        ...place,
        role: "backend",
        log: { ...backend, identity },
        verdict: backend.verdict === confirmed?.backend?.verdict ? backend.verdict : null,
      },
      builder: builder && {
        ...place,
        role: this.#role === "lone" || this.#role === "backend" ? "builder" : this.#role,
        log: { ...builder, identity },
        pipedAt: this.#taskSeenAt,
        verdict: builder.verdict === confirmed?.builder?.verdict ? builder.verdict : null,
      },
      identity,
      earlier: digests.slice(0, -1),
      location,
      overAt: this.#overAt,
      isTailOnly: head !== null,
      replacedBy: this.#replacedBy,
      bytes: { count: byteCount, haveWholeLine: hasWholeLine, otherFormat },
      // A cause found in a tail could be a mere consequence, and its line number would be wrong.
      explain: (buildroot) =>
        this.#confirmed && !head ? ((buildroot ? null : builder?.cause) ?? decoder.explain(buildroot)) : null,
    };
  }

  /** The log's last lines, after any lost lines and a restart mark. `splitTail` takes them apart. */
  tail(count: number): string[] {
    if (this.#tail?.count !== count) this.#tail = { count, lines: this.#shown.decoder.tail(count) };
    const { lines } = this.#tail;
    return this.#lostLines.length > 0 ? [...this.#lostLines, restartMark, ...lines] : lines;
  }

  begin({ offset, location }: Extract<Chunk, { kind: "start" }>): void {
    // The middle of a file does not show what kind of log it is, so a tail takes the kind that its head had.
    const decoder = new LogDecoder(this.#diagnose, offset > 0 ? (this.kind ?? undefined) : undefined);
    this.#latest = { decoder, location, head: offset > 0 ? this.describe().identity : null };
    if (!this.#confirmed) this.#shown = this.#latest;
    this.#tail = null;
  }

  /** Decodes more of the log, and returns the same bytes recoded as UTF-8. */
  push(bytes: Buffer): Buffer {
    this.#hasGrown = true;
    this.#tail = null;
    return this.#latest.decoder.push(bytes);
  }

  /** Notes when the log changed. Growth is timed as it is seen, since not every server says when a file changed. */
  noteModified(modifiedAt: number | null, logNow: number): void {
    this.#writtenAt = modifiedAt;
    if (!this.#confirmed) this.modifiedAt = modifiedAt;
    else if (this.#hasGrown) this.modifiedAt = logNow;
  }

  /** Confirms what has been read so far. `isOver` means that no more is expected; `logNow` is by the log's clock. */
  catchUp(isOver: boolean, now: number, logNow: number): void {
    const digests = this.#latest.decoder.digests(isOver);
    const before = this.#shown === this.#latest ? undefined : this.#confirmed?.at(-1);
    this.#replacedBy = before ? otherTaskIn(digests, before) : null;
    const isQuick = !isOver && !before && now - this.#grewAt < streamingGapMs;
    if (!isQuick || !isSameStage(this.#confirmed ?? [], digests)) this.#quickGrowths = 0;
    else if (this.#hasGrown) this.#quickGrowths++;
    if (this.#hasGrown) this.#grewAt = now;
    if (this.#hasGrown && this.#confirmed)
      this.#noteGrowth(digests.at(-1)?.backend?.lastRecordAt ?? null, logNow, !!before);
    this.#hasGrown = false;
    // A log that was emptied, or swapped for an error page, does not erase what the real one said.
    if (this.#replacedBy || (before && digests.length === 0)) return;

    const { backend, builder } = digests.at(-1) ?? {};
    this.#noteStage(builder?.stage ?? null, logNow);
    // A new builder writes its log over that of the lost one, whose last lines may tell why it was lost.
    const old = before ? this.#lastLines() : this.#linesBeforeReopening;
    if (old && !this.#latest.head && this.#latest.decoder.byteCount < old.byteCount) this.#lostLines = old.lines;
    this.#linesBeforeReopening = null;
    if (this.#shown !== this.#latest) this.#tail = null;
    this.#shown = this.#latest;
    if (digests.length > (this.#confirmed?.length ?? 0)) this.#taskSeenAt = logNow;
    this.#confirmed = digests;
    this.#overAt = isOver || backend?.verdict || builder?.verdict ? (this.#overAt ?? now) : null;
  }

  #lastLines(): LastLines | null {
    if (!this.#confirmed?.at(-1)?.builder) return this.#linesBeforeReopening;
    const { decoder } = this.#shown;
    return { byteCount: decoder.byteCount, lines: decoder.tail(keptLostLines).map(detach) };
  }

  #noteGrowth(recordAt: number | null, logNow: number, isRewritten: boolean): void {
    // A watch that was suspended finds records that are old by now, but no older than their file.
    const isRecent = logNow - (recordAt ?? logNow) < staleAfterMs;
    const lagMs = recordAt === null ? Infinity : (isRecent ? (this.#writtenAt ?? logNow) : logNow) - recordAt;
    const leastLagMs = isRewritten ? Infinity : (this.#growth?.lagMs ?? Infinity);
    this.#growth = { at: logNow, lagMs: Math.min(lagMs, leastLagMs) };
  }

  #noteStage(stage: Stage | null, at: number): void {
    if (stage && stage !== this.#stageSeen && this.#confirmed) {
      this.#stageStarts = [...this.#stageStarts.slice(-maxStageStarts), { stage, at }];
    }
    this.#stageSeen = stage;
  }
}

function isSameStage(before: readonly Digest[], after: readonly Digest[]): boolean {
  const [old, { backend = null, builder = null } = {}] = [before.at(-1)?.builder, after.at(-1)];
  return before.length === after.length && !backend && builder?.verdict === null && builder.stage === old?.stage;
}

/** The identity of a rewritten log that cannot be a new attempt at the task it replaced; otherwise `null`. */
function otherTaskIn(digests: readonly Digest[], before: Digest): Identity | null {
  const identityIn = ({ builder, backend }: Digest): Identity => mergeIdentities(builder?.identity, backend?.identity);
  // A backend.log names its build only once it has a builder, but a new attempt never starts before the old one did.
  const isOlder = ({ backend }: Digest): boolean => (backend?.endedAt ?? Infinity) < (before.backend?.startedAt ?? 0);
  const isOtherTask = (digest: Digest): boolean =>
    namesAnotherTask(identityIn(digest), identityIn(before)) || isOlder(digest);
  const last = digests.at(-1);
  return last && digests.every(isOtherTask) ? identityIn(last) : null;
}
