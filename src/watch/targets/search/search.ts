import { failsTheWatch } from "../../../model/exit-code.ts";
import type { PollOutcome } from "../../../net/poller.ts";
import { ApiPoll } from "../../api-poll.ts";
import { keptFinishedBuilds } from "../../policy.ts";
import { describeProblem } from "../../problem.ts";
import type { Services } from "../../services.ts";
import type { BuildWatch } from "../build.ts";
import type { TargetStatus, TargetWatch } from "../target-watch.ts";
import type { Finder, Found, SearchResult } from "./finder.ts";

export interface SearchSetup {
  readonly createFinder: (signal: AbortSignal) => Finder;
  /** Starts to watch a find as if the user had typed it. Returns the watch for a build, and nothing for a project. */
  readonly follow: (found: Found) => BuildWatch | undefined;
  readonly drop: (watch: BuildWatch) => void;
}

/** Runs a finder: once, until it has found something under `--wait`, or for good under `--stay`. It reads no logs. */
export class BuildSearch implements TargetWatch {
  readonly chroots = [];
  readonly #setup: SearchSetup;
  readonly #services: Services;
  readonly #poll: ApiPoll;
  readonly #finder: Finder;
  readonly #builds = new Set<BuildWatch>();
  /** The finished builds, in the order in which they finished. */
  readonly #finished = new Set<BuildWatch>();
  readonly #errors: string[] = [];
  #result: SearchResult | null = null;
  #hasProjects = false;
  /** The sentence that announces the fallback builds, for as long as nothing else is watched. */
  #fallbackChosen: string | undefined;
  #hasFallenBack = false;
  #earlierFailures = 0;
  #hasGivenUp = false;

  constructor(setup: SearchSetup, services: Services) {
    this.#setup = setup;
    this.#services = services;
    this.#poll = new ApiPoll(services);
    this.#finder = setup.createFinder(this.#poll.signal);
  }

  get size(): number {
    return this.#result || this.#hasGivenUp ? 0 : 1;
  }

  review(): void {
    if (this.#hasGivenUp) return;
    this.#poll.start(() => this.#ask());
    const problem = this.#poll.review();
    if (problem) {
      this.#errors.push(describeProblem(this.#finder.name, problem));
      this.#hasGivenUp = true;
    }
    const fallback = this.#result?.fallback;
    if (fallback && !this.#hasFound && !this.#hasFallenBack) {
      for (const found of fallback.builds) this.#follow(found);
      [this.#hasFallenBack, this.#fallbackChosen] = [true, fallback.chosen];
    }
    if (this.#hasGivenUp || (this.#result && !this.#keepsSearching)) this.stop();
    if (this.#services.policy.stays) this.#dropOldest();
  }

  status(): TargetStatus {
    const [result, errors, earlierFailures] = [this.#result, this.#errors, this.#earlierFailures];
    if (this.#hasGivenUp) return { errors, earlierFailures, isReady: true, isDone: true };
    if (!result) return { awaited: this.#poll.asking(this.#finder.progress), isReady: false, isDone: false };
    const isDone = !this.#keepsSearching;
    if (this.#hasFound) {
      const warning = this.#poll.warning && `New builds may be missing. ${this.#poll.warning}.`;
      const chosen = warning ?? this.#fallbackChosen ?? result.chosen;
      return { chosen, choices: result.choices, errors, earlierFailures, isReady: true, isDone };
    }
    if (isDone) return { errors: [describeProblem(this.#finder.name, result.nothing)], isReady: true, isDone };
    return { awaited: `waiting for a build of ${this.#finder.name}: ${result.nothing.message}`, isReady: true, isDone };
  }

  stop(): void {
    this.#poll.stop();
  }

  /** A build whose package is not known yet counts until it turns out to be one that the filters leave out. */
  get #hasFound(): boolean {
    return this.#hasProjects || [...this.#builds].some(({ isExcluded }) => !isExcluded);
  }

  get #keepsSearching(): boolean {
    const { stays, waitsForTargets } = this.#services.policy;
    if (!this.#hasFound) return stays || waitsForTargets;
    return (stays && this.#finder.mayFindMore) || (waitsForTargets && this.#mayAllBeExcluded);
  }

  get #mayAllBeExcluded(): boolean {
    return !this.#hasProjects && [...this.#builds].every(({ mayBeExcluded }) => mayBeExcluded);
  }

  async #ask(): Promise<PollOutcome> {
    const countBefore = this.#builds.size;
    this.#result = await this.#finder.look((found) => this.#follow(found));
    const hasNewBuilds = this.#builds.size > countBefore;
    if (hasNewBuilds || this.#hasProjects) this.#fallbackChosen = undefined;
    return hasNewBuilds ? "news" : "quiet";
  }

  #follow(found: Found): void {
    const watch = this.#setup.follow(found);
    if (watch) this.#builds.add(watch);
    this.#hasProjects ||= found.kind === "project";
  }

  /** A build is dropped no sooner than a review after its end, so that the hooks have seen its verdict. */
  #dropOldest(): void {
    const finished = [...this.#finished];
    const kept = new Set(finished.filter(({ isExcluded }) => !isExcluded).slice(-keptFinishedBuilds));
    for (const watch of finished.filter((each) => !kept.has(each))) {
      const { builds = [], errors = [] } = watch.status();
      if (builds.some(({ chroots }) => chroots.some(failsTheWatch))) this.#earlierFailures++;
      this.#errors.push(...errors);
      this.#builds.delete(watch);
      this.#finished.delete(watch);
      this.#setup.drop(watch);
    }
    for (const watch of this.#builds)
      if (!this.#finished.has(watch) && watch.status().isDone) this.#finished.add(watch);
  }
}
