import { coprRoles } from "../../copr/log-files.ts";
import type { FollowOptions } from "../../follow/chunk.ts";
import type { Digest } from "../../model/digest.ts";
import { needsBuilderLog } from "../../model/explain.ts";
import type { ApiStatus } from "../../model/observation.ts";
import type { LogRole } from "../../model/vocabulary.ts";
import { Cache } from "../cache.ts";
import { remotePlaces } from "../chroot/places.ts";
import { readWholeLog, type WholeLog } from "../log/read-once.ts";
import type { Services } from "../services.ts";
import { observeFinished } from "./finished-logs.ts";

/** Reads the logs of finished chroots on Copr. What a log said is cached, but a failure to get it never is. */
export class Archive {
  readonly #services: Services;
  readonly #cache: Cache<WholeLog>;

  constructor(services: Services) {
    this.#services = services;
    this.#cache = new Cache(services.policy.cache, "logs");
  }

  /** Reads the logs that a full watch needs to judge a failed chroot, or a good chroot's log up to its buildroot. */
  async read(api: ApiStatus, options: FollowOptions): Promise<WholeLog[]> {
    if (api.state !== "failed") return this.#readLog(api, "builder", options, hasWholeBuildroot);
    // A copy on disk lets the log viewer open a failure without a second download.
    const keeping = { ...options, copy: this.#services.policy.hasScreen ? ("keep" as const) : undefined };
    const backend = await this.#readLog(api, "backend", keeping);
    const builder = needsBuilderLog(observeFinished(backend, api)) ? await this.#readLog(api, "builder", keeping) : [];
    return [...backend, ...builder];
  }

  /** Returns the one log in a list, or an empty list if the log is not there. */
  async #readLog(
    { resultsUrl }: ApiStatus,
    role: LogRole,
    options: FollowOptions,
    isEnough?: (digest: Digest) => boolean,
  ): Promise<WholeLog[]> {
    const places = resultsUrl ? remotePlaces(new URL(resultsUrl), this.#services, coprRoles).logs : [];
    const source = places.find((place) => place.role === role)?.source;
    if (!source) return [];
    const key = `${isEnough ? "start" : "whole"} ${source.location}`;
    const cached = this.#cache.get(key);
    const log = cached ?? (await readWholeLog(source, { ...options, isFinished: true }, isEnough));
    if (!log?.digests.length) return [];
    if (!cached && log.isFinal) this.#cache.set(key, log);
    return [log];
  }
}

/** The last round of dynamic BuildRequires comes before these stages, so the rest of the log need not be read. */
function hasWholeBuildroot({ builder }: Digest): boolean {
  return ["%conf", "%build", "%install", "%check"].includes(builder?.stage ?? "");
}
