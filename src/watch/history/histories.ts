import { historyOf, type Past } from "../../model/comparison.ts";
import { failureOf } from "../../model/explain.ts";
import type { History } from "../../model/history.ts";
import { identityOf } from "../../model/observation.ts";
import type { Chroot } from "../../model/snapshot.ts";
import { stateOf } from "../../model/verdict.ts";
import { sourceChroot } from "../../model/vocabulary.ts";
import type { ChrootWatch } from "../chroot/chroot-watch.ts";
import { buildrootOf } from "../chroot/observe.ts";
import { Lookup } from "../lookup.ts";
import type { Services } from "../services.ts";

/** Finds what to compare a failure in that chroot with. Each value is fuller than the one before. */
export type FindPast = (chroot: string | null, signal: AbortSignal) => AsyncIterable<Past>;

/** Looks up, for each failure of one target, what has changed. */
export class Histories {
  readonly #services: Services;
  readonly #lookups = new Map<string, Lookup<History>>();

  constructor(services: Services) {
    this.#services = services;
  }

  get isWorthWaitingFor(): boolean {
    return [...this.#lookups.values()].some((lookup) => lookup.isWorthWaitingFor);
  }

  review({ key, plan }: ChrootWatch, findPast: FindPast): void {
    const { observation, trust } = plan;
    const { chroot = null } = identityOf(observation);
    const wasBuilt = chroot !== sourceChroot && (!observation.api || observation.api.resultsUrl !== null);
    const { explains, patience } = this.#services.policy;
    if (!observation.isSettled || stateOf(observation) !== "failed" || !wasBuilt || !explains) return;
    const lookup = this.#lookups.get(key) ?? new Lookup<History>(this.#services, patience.historyMs);
    this.#lookups.set(key, lookup);
    lookup.pursue(async function* (signal) {
      const buildroot = buildrootOf(trust);
      for await (const past of findPast(chroot, signal)) yield historyOf(failureOf(observation), buildroot, past);
    });
  }

  /** Returns the chroot with its history, or with a warning if the history could not be found. */
  addTo<Part extends Omit<Chroot, "mayFail">>(chroot: Part): Part {
    const lookup = this.#lookups.get(chroot.key);
    if (!lookup || !chroot.failure) return chroot;
    const { value: history, isWorthWaitingFor: awaitsHistory, fault } = lookup;
    const warning = fault && !history && !awaitsHistory ? [`What changed is not known: ${fault.message}.`] : [];
    return { ...chroot, history, awaitsHistory, warnings: [...chroot.warnings, ...warning] };
  }

  stop(): void {
    for (const lookup of this.#lookups.values()) lookup.stop();
  }
}
