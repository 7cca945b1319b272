import { coprRoles } from "../../copr/log-files.ts";
import type { FollowOptions } from "../../follow/chunk.ts";
import { webUrl } from "../../net/http.ts";
import { Cache } from "../cache.ts";
import { remotePlaces } from "../chroot/places.ts";
import type { WholeLog } from "../log/read-once.ts";
import type { Services } from "../services.ts";
import { type Need, readFinished } from "./finished-logs.ts";

/** Logs that are missing or stop short are all but sure to stay so. */
const incompleteForMs = 3600_000;

/** What the logs of a finished chroot said, as it is cached. */
export interface Archived {
  readonly resultsUrl: string | null;
  readonly logs: readonly WholeLog[];
  /** When they are worth asking for again; `null` for never. */
  readonly until: number | null;
}

export interface ArchiveQuery {
  /** The results URL, or whatever else names it for good. */
  readonly key: string;
  readonly need: Need;
}

/** The logs of finished chroots on Copr, each fetched once for all runs. */
export class Archive {
  readonly #services: Services;
  readonly #cache: Cache<Archived>;

  constructor(services: Services) {
    this.#services = services;
    this.#cache = new Cache(services.policy.cache, "logs");
  }

  isCurrent({ until }: Archived): boolean {
    return until === null || this.#services.clock.now() < until;
  }

  cached({ key, need }: ArchiveQuery): Archived | undefined {
    const archived = this.#cache.get(`${need} ${key}`);
    return archived && this.isCurrent(archived) ? archived : undefined;
  }

  /** `resultsUrl` is as the API gave it. */
  async fetch({ key, need }: ArchiveQuery, resultsUrl: string | null, options: FollowOptions): Promise<Archived> {
    const directory = resultsUrl ? webUrl(resultsUrl.replace(/\/?$/, "/")) : null;
    const places = directory && remotePlaces(directory, this.#services, coprRoles);
    // The log viewer can then open a failure without a second download.
    const copy = this.#services.policy.hasScreen && need !== "buildroot" ? "keep" : undefined;
    const logs = places ? await readFinished(places, need, { ...options, copy, isFinished: true }) : [];
    const until = isComplete(logs, need) ? null : this.#services.clock.now() + incompleteForMs;
    const archived = { resultsUrl: directory?.href ?? null, logs, until };
    this.#cache.set(`${need} ${key}`, archived);
    return archived;
  }
}

function isComplete(logs: readonly WholeLog[], need: Need): boolean {
  const digests = logs.flatMap((log) => log.digests.slice(-1));
  if (need === "buildroot") return digests.length > 0;
  return digests.some(({ backend, builder }) => backend?.verdict || builder?.verdict === "failed");
}
