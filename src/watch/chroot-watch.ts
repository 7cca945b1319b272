import type { TailOnly } from "../follow/chunk.ts";
import { judgeChroot } from "../model/chroot.ts";
import type { Identity } from "../model/identity.ts";
import type { Observation, Report } from "../model/observation.ts";
import type { Chroot } from "../model/snapshot.ts";
import { builderMayExplain, phaseOf, stateOf } from "../model/verdict.ts";
import { isFinal, type LogKind } from "../model/vocabulary.ts";
import type { Priority } from "../net/host-queue.ts";
import type { ChrootLogs } from "./chroot-logs.ts";
import type { Context } from "./context.ts";
import { type Finish, lastReadOf } from "./last-read.ts";
import { LogPair } from "./log-pair.ts";
import type { LogWatch } from "./log-watch.ts";
import { patienceMs } from "./patience.ts";

const reportLagMs = 60_000;
const amongSeveral: TailOnly = { overBytes: 8_000_000, otherwise: "read" };
const atAGlance: TailOnly = { overBytes: 600_000, otherwise: "skip" };

/** Decides which of one chroot's logs are worth reading at each moment, and when nothing more is. */
export class ChrootWatch {
  readonly key: string;
  logs: LogPair | null = null;
  /** What the API says; all of it stays empty for a chroot that is watched by its logs alone. */
  report: Report | null = null;
  reported: Identity = {};
  reportedAt: number | null = null;
  previousSeconds: number | null = null;
  isSettled = false;

  readonly #presumed: Identity;
  readonly #context: Context;
  #finish: Finish | null = null;
  #warnings: string[] = [];

  constructor(key: string, presumed: Identity, context: Context) {
    this.key = key;
    this.#presumed = presumed;
    this.#context = context;
  }

  /** Forgets whatever was read before: a rescheduled chroot starts afresh. */
  setLogs(sources: ChrootLogs | null): void {
    this.logs?.stop();
    this.logs = sources && new LogPair(sources, this.key, this.#context);
    this.#finish = null;
    this.#warnings = [];
    this.isSettled = false;
  }

  review(now: number): void {
    if (this.isSettled) return;
    this.logs?.confirmAbsence();
    const observation = this.observe();
    if (!isFinal(stateOf(observation))) this.#finish = null;
    else this.#finish ??= { seenAt: now, endedAt: this.report?.endedAt ?? observation.backend?.log.endedAt ?? null };
    if (this.logs) this.#steer(this.logs, observation);
    this.isSettled = this.#finish ? this.#hasReadToEnd(this.#finish, now) : this.#hasNoMoreToTell(now);
    if (this.isSettled) this.logs?.stop();
  }

  /** Whether every log that is being followed has been read once, or has had its chance. */
  isReady(now: number): boolean {
    if (this.isSettled || this.#finish) return this.isSettled;
    const hasHadItsChance = ({ fault, troubleSince }: LogWatch): boolean =>
      !!fault && now - (troubleSince ?? now) >= patienceMs(fault, { once: true, wait: false });
    const logs = this.#followed();
    return !this.logs?.isConfirmingAbsence && logs.every((log) => log.hasAnswered || hasHadItsChance(log));
  }

  /** The worker tells the frontend right after it logs its verdict, so the API is worth asking again soon. */
  expectsReport(now: number): boolean {
    const verdictAt = this.logs?.slots.backend?.content.verdictSeenAt;
    return !this.#finish && !!verdictAt && now - verdictAt < reportLagMs;
  }

  observe(): Observation {
    const { logs, report } = this;
    const builder = logs?.withContent("builder")?.content;
    const directory = logs?.sources.directory;
    return {
      reported: this.reported,
      presumed: this.#presumed,
      report,
      backend: logs?.withContent("backend")?.content.backend ?? null,
      builder: builder?.builder ?? null,
      backendIsAbsent: logs?.isBackendAbsent ?? false,
      explainBuilder: () => builder?.explain() ?? null,
      isSettled: this.isSettled,
      previousSeconds: this.previousSeconds,
      resultsUrl: report?.resultsUrl ?? (directory && logs.sources.backend?.medium === "url" ? directory : null),
      updatedAt: this.#updatedAt(),
      warnings: [...(logs?.warnings ?? []), ...this.#warnings],
    };
  }

  describe(now: number, apiTrouble: string | null = null): Chroot {
    const status = judgeChroot(this.observe(), this.logs?.sources.clock?.() ?? now);
    const followed = this.#followed();
    const backend = this.logs?.slots.backend;
    const troubled = this.logs?.all.find((log) => log.fault ?? (log.status === "absent" && log.wasSeen));
    const logTrouble = troubled ? `${troubled.name}: ${troubled.fault?.message ?? "it is gone"}` : null;
    return {
      ...status,
      key: this.key,
      isSettled: this.isSettled,
      awaitsLog: !!backend && !backend.hasAnswered && backend.status !== "stalled",
      mayFail: this.#context.filters.mayFail(status.name),
      readingShare: followed.find(({ readingShare }) => readingShare !== null)?.readingShare ?? null,
      trouble: this.#finish ? null : (apiTrouble ?? logTrouble),
      location: this.logs?.sources.directory ?? null,
    };
  }

  tail(count: number): string[] {
    const observation = this.observe();
    const { logs } = this;
    const builderTells =
      phaseOf(observation) === "building" || stateOf(observation) === "failed" || !observation.backend;
    const lines = builderTells ? logs?.withContent("builder")?.content.tail(count) : undefined;
    return lines?.length ? lines : (logs?.withContent("backend")?.content.tail(count) ?? []);
  }

  #followed(): LogWatch[] {
    return this.logs?.all.filter((log) => !log.isStopped) ?? [];
  }

  /** The data is as old as its oldest part. */
  #updatedAt(): number | null {
    const isLive = (log: LogWatch): boolean => log.status !== "ended" && !log.isStopped;
    const logs = this.logs?.all.filter(({ checkedAt }) => checkedAt !== null) ?? [];
    const times = (logs.some(isLive) ? logs.filter(isLive) : logs).map(({ checkedAt }) => checkedAt ?? 0);
    return times.length > 0 ? Math.min(...times) : this.reportedAt;
  }

  #steer(logs: LogPair, observation: Observation): void {
    if (!logs.slots.backend) this.#open(logs, "backend");
    const builder = logs.slots.builder;
    const needsWholeRead = !!this.#finish && !!builder?.mayBeTailOnly && !this.#context.options.glance;
    if (!this.#wantsBuilder(logs, observation)) builder?.stop();
    else if (!builder || builder.isStopped || needsWholeRead) this.#open(logs, "builder");
  }

  #open(logs: LogPair, slot: LogKind): void {
    const priority = (): Priority => {
      if (this.report?.state === "failed") return "urgent";
      return this.#context.isOnScreen(this.key) ? "on-screen" : "background";
    };
    const tailOnly = slot === "builder" ? this.#tailOnly(logs) : undefined;
    logs.open(slot, { priority, tailOnly, finished: !!this.#finish && !!this.report });
  }

  #tailOnly({ sources }: LogPair): TailOnly | undefined {
    const { options, chrootCount } = this.#context;
    if (options.glance) return atAGlance;
    const isOneOfMany = sources.builder?.medium === "url" && sources.directory !== null && chrootCount() > 1;
    return isOneOfMany && !this.#finish && !options.onBuilderLines ? amongSeveral : undefined;
  }

  #wantsBuilder(logs: LogPair, observation: Observation): boolean {
    const { options } = this.#context;
    const { backend } = logs.slots;
    if (!backend || options.onBuilderLines || logs.slots.builder?.content.kind === "backend") return true;
    if (logs.sources.primary === "builder" && (!observation.backend || !backend.content.wasCaughtUp)) return true;
    if (!backend.hasAnswered && backend.status !== "stalled") return false;

    const hasBuilt = observation.backend?.log.phases.some(({ name }) => name === "building") ?? true;
    if (!this.#finish)
      return ["building", "collecting"].includes(phaseOf(observation)) || (!this.report && !observation.backend);
    if (!observation.backend && !this.report) return true;
    return stateOf(observation) === "failed" && hasBuilt && builderMayExplain(observation) && !options.glance;
  }

  #hasReadToEnd(finish: Finish, now: number): boolean {
    const outcomes = this.#followed().map((log) => {
      const outcome = lastReadOf(log, finish, this.#context.options.once, now);
      if (outcome === "going" && (log.status === "caught-up" || log.absences === 1)) log.hurry();
      // Without the API nothing promises a sibling, so one that never was there is not missed.
      return log.status === "absent" && outcome !== "going" && !log.wasSeen && !this.report ? "done" : outcome;
    });
    if (outcomes.includes("going")) return false;
    this.#warnings = outcomes.flatMap((outcome) => (typeof outcome === "object" ? [outcome.warning] : []));
    return true;
  }

  /** Without a verdict, the watch still ends at the end of a piped or gzipped log, and at a stale one. */
  #hasNoMoreToTell(now: number): boolean {
    const { logs } = this;
    if (this.report || !logs || !this.isReady(now)) return false;
    const decider = logs.withContent("backend") ?? (logs.isBackendAbsent ? logs.withContent("builder") : undefined);
    if (decider?.status === "ended") return true;
    const canBeStale = decider?.status === "caught-up" && decider.source.medium !== "pipe" && !logs.sources.clock;
    return canBeStale && !this.#context.options.stay && judgeChroot(this.observe(), now).isStale;
  }
}
