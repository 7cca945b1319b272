import type { CoprApi } from "../../../../copr/api.ts";
import type { BuildFacts, Question } from "../../../../model/rebuild/catalog.ts";
import { Cache } from "../../../cache.ts";
import { Lookup, only } from "../../../lookup.ts";
import type { Services } from "../../../services.ts";

const questionsAtOnce = 4;

/** Asks the API what decides whether one package waits for another. Each question costs one request, once. */
export class Answers {
  /** The answers so far. They stay the same object until a new answer has come. */
  facts: BuildFacts = { packages: new Map(), endedAt: new Map() };
  readonly #api: CoprApi;
  readonly #services: Services;
  readonly #cache: Cache<string[]>;
  readonly #asked = new Set<string>();
  readonly #open = new Map<Lookup<void>, Question>();

  constructor(api: CoprApi, services: Services) {
    this.#api = api;
    this.#services = services;
    this.#cache = new Cache(services.policy.cache, "packages");
  }

  /** Asks the new questions, and returns whether all questions have been answered or given up on. */
  review(questions: readonly Question[]): boolean {
    const { patience } = this.#services.policy;
    for (const [lookup, question] of this.#open) {
      lookup.pursue(() => only(this.#ask(question)));
      if (lookup.isWorthWaitingFor) continue;
      lookup.stop();
      this.#open.delete(lookup);
    }
    for (const question of questions) {
      const key = `${question.about} ${question.buildId}`;
      if (this.#asked.has(key)) continue;
      if (this.#open.size >= questionsAtOnce) return false;
      const lookup = new Lookup<void>(this.#services, patience.lookupMs);
      this.#asked.add(key);
      this.#open.set(lookup, question);
      lookup.pursue(() => only(this.#ask(question)));
    }
    return this.#open.size === 0;
  }

  stop(): void {
    for (const lookup of this.#open.keys()) lookup.stop();
  }

  async #ask({ about, buildId }: Question): Promise<void> {
    if (about === "endedAt") {
      const ends = new Map((await this.#api.chroots(buildId)).map(({ name, ended_on }) => [name, ended_on]));
      this.facts = { ...this.facts, endedAt: new Map(this.facts.endedAt).set(buildId, ends) };
      return;
    }
    const key = `${this.#api.instance.href} ${buildId}`;
    const cached = this.#cache.get(key);
    const names = cached ?? (await this.#api.builtPackages(buildId));
    if (!cached && names.length > 0) this.#cache.set(key, names);
    this.facts = { ...this.facts, packages: new Map(this.facts.packages).set(buildId, names) };
  }
}
