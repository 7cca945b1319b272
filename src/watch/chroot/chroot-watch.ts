import { coprRoles } from "../../copr/log-files.ts";
import type { LogSource } from "../../follow/chunk.ts";
import { type ChrootStatus, judgeChroot } from "../../model/chroot.ts";
import type { Forecast } from "../../model/estimate/forecast.ts";
import { lookAhead } from "../../model/estimate/look-ahead.ts";
import type { Identity } from "../../model/identity.ts";
import { type ApiStatus, identityOf, type Observation } from "../../model/observation.ts";
import type { Chroot } from "../../model/snapshot.ts";
import { phaseOf, stateOf } from "../../model/verdict.ts";
import type { LogRole } from "../../model/vocabulary.ts";
import type { Priority } from "../../net/host-queue.ts";
import { isRecognized, type LogFacts } from "../log/facts.ts";
import { LogWatch } from "../log/log-watch.ts";
import { hasAnswered, troubleOf } from "../log/state.ts";
import type { Services } from "../services.ts";
import type { ChrootFacts } from "./facts.ts";
import { type ChrootPlaces, remotePlaces } from "./places.ts";
import { type Order, planReading, type ReadingPlan } from "./plan.ts";

/** What the API has last said of a chroot. */
export interface ApiNews {
  readonly status: ApiStatus;
  /** Returns the current time by the clock of Copr's frontend. */
  readonly now: () => number;
}

/** Holds one chroot's logs, and carries out the plan for reading them. */
export class ChrootWatch {
  readonly key: string;
  readonly #presumed: Identity;
  readonly #services: Services;
  #directory: string | null = null;
  #logs: readonly LogWatch[] = [];
  #api: (ApiNews & { readonly at: number }) | null = null;
  #isOneOfMany = true;
  #finalSince: number | null = null;
  #forecast: Forecast | null = null;
  #plan: { readonly facts: ChrootFacts; readonly plan: ReadingPlan } | null = null;

  constructor(key: string, presumed: Identity, services: Services) {
    this.key = key;
    this.#presumed = presumed;
    this.#services = services;
  }

  /** The plan for reading the chroot's logs, as of the last review. */
  get plan(): ReadingPlan {
    return this.#planned().plan;
  }

  get facts(): ChrootFacts {
    return this.#planned().facts;
  }

  /** Points the watch at a new set of logs, and forgets whatever was read before. */
  place(places: ChrootPlaces | null): void {
    this.stop();
    this.#directory = places?.directory ?? null;
    this.#logs = places?.logs.map((place) => new LogWatch(place, this.#services)) ?? [];
    this.#finalSince = null;
    this.#plan = null;
  }

  tell({ status, now }: ApiNews): void {
    const old = this.#api?.status;
    if (!old || startsAfresh(old, status, this.plan)) {
      this.place(status.resultsUrl ? remotePlaces(new URL(status.resultsUrl), this.#services, coprRoles) : null);
    }
    // The API does not say when a chroot began to wait, so a change of state that the watch sees is timed here.
    const waitingSince = !old ? status.waitingSince : old.word === status.word ? old.waitingSince : now();
    this.#api = { status: { ...status, waitingSince }, now, at: this.#services.clock.now() };
    if (!this.#plan?.plan.observation.isSettled) this.#plan = null;
  }

  review(isOneOfMany: boolean): void {
    this.#isOneOfMany = isOneOfMany;
    if (!this.#plan?.plan.observation.isSettled) this.#plan = null;
    const { orders, finalSince } = this.plan;
    this.#finalSince = finalSince;
    for (const [index, log] of this.#logs.entries()) this.#carryOut(orders[index], log);
  }

  stop(): void {
    for (const log of this.#logs) log.stop();
  }

  describe(additions: Partial<Observation> = {}, apiTrouble: string | null = null): Omit<Chroot, "mayFail"> {
    const { facts, plan } = this.#planned();
    const { observation } = plan;
    const followed = facts.logs.filter(({ following }) => following !== "no");
    const backend = followed.find(({ role }) => role === "backend")?.state;
    const status = judgeChroot(
      {
        ...observation,
        resultsUrl: observation.resultsUrl ?? (facts.logs[0]?.isRemote ? this.#directory : null),
        updatedAt: observation.updatedAt ?? this.#api?.at ?? null,
        ...additions,
      },
      facts.ownNow,
    );
    const shares = followed.flatMap(({ state }) => (state.kind === "reading" ? (state.share ?? []) : []));
    return {
      key: this.key,
      isSettled: additions.isSettled ?? observation.isSettled,
      awaitsLog: backend ? !hasAnswered(backend) && backend.kind !== "stalled" : plan.orders[0]?.kind === "open",
      readingShare: shares[0] ?? null,
      trouble: plan.finalSince === null ? (apiTrouble ?? logTroubleOf(plan.trust.used)) : null,
      location: this.#directory,
      // The spread comes last: Node 20 takes ten times as long over a literal that opens with one and adds fields.
      ...status,
    };
  }

  /** Forecasts the chroot. `status` is what `describe` just gave, and `others` are the forecasts of its siblings. */
  lookAhead(status: ChrootStatus, others: readonly Forecast[] = []): Forecast {
    const { facts, plan } = this.#planned();
    const forecast = lookAhead(status, facts.ownNow, this.#forecast, others);
    // While a log is first read, its counter races through what took the build an hour.
    const isLive = !this.#services.policy.readsOnce && (plan.logsByRole.builder?.state.wasCaughtUp ?? true);
    this.#forecast = isLive ? forecast : null;
    return forecast;
  }

  /** The latest lines of the builder log during the build or after a failure, and otherwise those of `backend.log`. */
  tail(count: number): string[] {
    const { observation, logsByRole } = this.plan;
    const prefersBuilder =
      phaseOf(observation) === "building" || stateOf(observation) === "failed" || !logsByRole.backend;
    const lines = prefersBuilder ? this.#watchOf(logsByRole.builder)?.tail(count) : undefined;
    const isLoading = logsByRole.builder?.state.kind === "reading";
    return lines?.length || (lines && isLoading) ? lines : (this.#watchOf(logsByRole.backend)?.tail(count) ?? []);
  }

  /** The logs that the viewer can open: those that were recognized, and those that may exist but are still unread. */
  viewable(): Map<LogRole, LogSource> {
    const { used, believed } = this.plan.trust;
    const entries = used.flatMap((log): [LogRole, LogSource][] => {
      const place = this.#watchOf(log)?.place;
      const isUnread = !isRecognized(log) && log.state.kind !== "absent" && log.role !== "lone";
      const readings = believed.includes(log) ? [log.content.builder, log.content.backend] : [];
      const roles = isUnread ? [log.role] : readings.flatMap((reading) => reading?.role ?? []);
      return place ? roles.map((role) => [role, place.copy ?? place.source]) : [];
    });
    return new Map(entries);
  }

  #planned(): { facts: ChrootFacts; plan: ReadingPlan } {
    if (this.#plan) return this.#plan;
    const { clock, policy } = this.#services;
    const logs = this.#logs.map((log) => log.facts());
    const timedSource = this.#logs[logs.findIndex(isRecognized)]?.place.source;
    const usesApiClock = !timedSource || this.#api?.status.word === "importing";
    const facts = {
      api: this.#api?.status ?? null,
      presumed: this.#presumed,
      logs,
      isOneOfMany: this.#isOneOfMany,
      finalSince: this.#finalSince,
      ownNow: (usesApiClock ? (this.#api ?? clock) : timedSource).now(),
    };
    this.#plan = { facts, plan: planReading(facts, policy, clock.now()) };
    return this.#plan;
  }

  #watchOf(log: LogFacts | undefined): LogWatch | undefined {
    return this.#logs.find(({ place }) => place.role === log?.role);
  }

  #carryOut(order: Order | undefined, log: LogWatch): void {
    if (order?.kind === "stop") log.stop();
    if (order?.kind === "hurry") log.hurry();
    if (order?.kind !== "open") return;
    const { printLines, onScreen } = this.#services;
    const priority = (): Priority => {
      if (this.#api?.status.state === "failed") return "urgent";
      return (onScreen()?.keys.has(this.key) ?? true) ? "on-screen" : "background";
    };
    const print = (lines: readonly string[]): Promise<void> => {
      const identity = { ...log.facts().content.identity, ...identityOf(this.plan.observation) };
      return printLines({ key: this.key, identity }, lines);
    };
    const isFinished = this.#finalSince !== null && this.#api !== null;
    log.open({ priority, tailOnly: order.tailOnly, isFinished }, order.isStreamed ? print : undefined);
  }
}

/**
 * Whether the logs must be read anew. A rescheduled chroot gets new logs, and a gzipped log that was found before the
 * final state may belong to a lost run.
 */
function startsAfresh(old: ApiStatus, next: ApiStatus, { observation, logsByRole }: ReadingPlan): boolean {
  if (old.resultsUrl !== next.resultsUrl || (old.startedAt ?? next.startedAt) !== next.startedAt) return true;
  if (old.state === next.state) return false;
  const logged = logsByRole.backend?.state.kind === "ended" ? observation.backend?.verdict : undefined;
  return observation.isSettled || (logged !== undefined && logged !== next.state);
}

function logTroubleOf(logs: readonly LogFacts[]): string | null {
  const troubled = logs.find(({ state, following }) => {
    const trouble = following === "no" ? null : troubleOf(state);
    return trouble && (trouble.fault ?? state.wasSeen);
  });
  return troubled ? `${troubled.name}: ${troubleOf(troubled.state)?.fault?.message ?? "it is gone"}` : null;
}
