import { isPackit } from "../model/identity.ts";
import { needsSubmission, type Submission, whyResubmit } from "../model/rebuild/resubmission.ts";
import { isBrief } from "../model/scope.ts";
import type { Build, Snapshot } from "../model/snapshot.ts";
import { Lookup, only } from "./lookup.ts";
import type { Services } from "./services.ts";

/** Asks how a build was submitted, where the command to submit it again will be printed. */
export class Submissions {
  readonly #services: Services;
  /** The lookups by build key. */
  readonly #lookups = new Map<string, Lookup<Submission>>();

  constructor(services: Services) {
    this.#services = services;
  }

  review({ builds }: Snapshot): void {
    const { submissions, patience } = this.#services.policy;
    if (submissions === "none" || (submissions === "few" && isBrief({ builds }))) return;
    const isWanted = submissions === "all" ? whyResubmit : needsSubmission;
    for (const { key, url, identity, chroots } of builds) {
      // Only the API names an instance that may be contacted.
      const { id, instanceUrl } = url === null || isPackit(identity.owner) ? {} : identity;
      if (!id || !instanceUrl || !chroots.some(({ failure }) => failure && isWanted(failure))) continue;
      const lookup =
        this.#lookups.get(key) ?? new Lookup(this.#services, submissions === "all" ? Infinity : patience.lookupMs);
      this.#lookups.set(key, lookup);
      lookup.pursue((signal) => only(this.#ask(new URL(instanceUrl), id, signal)));
    }
  }

  addTo(snapshot: Snapshot): Snapshot {
    if (this.#lookups.size === 0) return snapshot;
    const isWaiting = [...this.#lookups.values()].some(({ isWorthWaitingFor }) => isWorthWaitingFor);
    const builds = snapshot.builds.map((build): Build => {
      const lookup = this.#lookups.get(build.key);
      return lookup ? { ...build, submission: lookup.value ?? { fault: lookup.fault?.message ?? "no answer" } } : build;
    });
    return { ...snapshot, builds, ...(isWaiting && { isReady: false, isDone: false }) };
  }

  stop(): void {
    for (const lookup of this.#lookups.values()) lookup.stop();
  }

  async #ask(instance: URL, id: number, signal: AbortSignal): Promise<Submission> {
    // The API client loads late, so that a watch of local logs does without it.
    const { CoprApi } = await import("../copr/api.ts");
    const { http, policy } = this.#services;
    return { ...(await new CoprApi(instance, http, signal).submission(id)), configPath: policy.configPath };
  }
}
