import type { FollowOptions, LogSource } from "../follow/chunk.ts";
import { namesAnotherTask } from "../model/identity.ts";
import type { LogKind } from "../model/vocabulary.ts";
import type { ChrootLogs } from "./chroot-logs.ts";
import type { Context } from "./context.ts";
import { LogWatch } from "./log-watch.ts";

/** The followed logs of one chroot, and which of them to believe. */
export class LogPair {
  readonly sources: ChrootLogs;
  /** By the name that each was opened under. Its content may still prove it the other kind. */
  readonly slots: Partial<Record<LogKind, LogWatch>> = {};
  readonly #context: Context;
  readonly #onLines: ((lines: string[]) => Promise<void>) | undefined;
  #absencesAtVerdict: number | null = null;

  constructor(sources: ChrootLogs, key: string, context: Context) {
    const { onBuilderLines } = context.options;
    this.sources = sources;
    this.#context = context;
    this.#onLines = onBuilderLines && ((lines) => onBuilderLines(key, lines));
  }

  open(slot: LogKind, options: Omit<FollowOptions, "signal">): void {
    const source = this.sources[slot];
    if (!source) return;
    this.slots[slot]?.stop();
    const expected = this.sources.directory === null ? null : slot;
    const clock = this.sources.clock ?? Date.now;
    this.slots[slot] = new LogWatch(source, { ...options, expected, clock, onLines: this.#onLines }, this.#context);
  }

  stop(): void {
    for (const log of this.all) log.stop();
  }

  get all(): LogWatch[] {
    return Object.values(this.slots);
  }

  get primary(): LogWatch | undefined {
    return this.slots[this.sources.primary];
  }

  get sibling(): LogWatch | undefined {
    return this.slots[this.sources.primary === "backend" ? "builder" : "backend"];
  }

  /** Until the named log has said whose it is, its sibling cannot be checked against it. */
  get isPrimaryKnown(): boolean {
    const { primary } = this;
    return (
      !!primary && (primary.content.identity.id !== undefined || primary.hasAnswered || primary.status === "stalled")
    );
  }

  get isSiblingForeign(): boolean {
    const { primary, sibling } = this;
    return !!primary && !!sibling && namesAnotherTask(primary.content.identity, sibling.content.identity);
  }

  /** The believed log whose content is of this kind. */
  withContent(kind: LogKind): LogWatch | undefined {
    if (this.primary?.content.kind === kind) return this.primary;
    return this.sibling?.content.kind === kind && this.isPrimaryKnown && !this.isSiblingForeign
      ? this.sibling
      : undefined;
  }

  sourceOf(kind: LogKind): LogSource | undefined {
    const { forViewer, directory } = this.sources;
    const known = this.withContent(kind);
    if (known) return forViewer ?? known.source;
    const slot = this.slots[kind];
    return directory === null || slot?.content.kind || slot?.status === "absent" ? undefined : this.sources[kind];
  }

  /** Definitely not there, so that the builder log may decide. Unreachable is not absent. */
  get isBackendAbsent(): boolean {
    const log = this.slots.backend;
    if (!log || log.content.kind === "builder" || (log === this.sibling && this.isSiblingForeign)) return true;
    if (log.status !== "absent" || log.wasSeen) return false;
    return log.source.medium !== "url" || log.absences > Math.max(1, this.#absencesAtVerdict ?? 0);
  }

  /** A 404 can be a passing one, so a builder's verdict waits for another look at `backend.log`. */
  get isConfirmingAbsence(): boolean {
    return this.#absencesAtVerdict !== null && this.slots.backend?.status === "absent" && !this.isBackendAbsent;
  }

  confirmAbsence(): void {
    const { backend } = this.slots;
    const builder = this.withContent("builder");
    const isOver = builder?.content.hasVerdict || builder?.status === "ended";
    if (!backend || backend.wasSeen || !isOver) this.#absencesAtVerdict = null;
    else this.#absencesAtVerdict = Math.min(this.#absencesAtVerdict ?? backend.absences, backend.absences);
    if (this.isConfirmingAbsence) backend?.hurry();
  }

  get warnings(): string[] {
    const warnings = this.all.flatMap((log) => (log.warning ? [`${log.name}: ${log.warning}.`] : []));
    if (this.sibling && this.isSiblingForeign) {
      const { id, chroot } = this.sibling.content.identity;
      const task = [id, chroot].filter(Boolean).join(", ");
      warnings.push(`${this.sibling.name} is ignored: it belongs to another build (${task}).`);
    }
    return warnings;
  }
}
