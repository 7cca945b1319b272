import { listSome } from "../../text/words.ts";
import type { Failure } from "../failure.ts";
import type { ChrootInBuild } from "../snapshot.ts";
import { satisfies } from "../versions.ts";
import { isBad, isFinal } from "../vocabulary.ts";
import type { BuildFacts, Catalog, CatalogEntry, Question } from "./catalog.ts";
import { describeBuiltSince } from "./resubmission.ts";
import { Suppliers } from "./suppliers.ts";

/** What a project adds to a failure that waits for other packages. Its advice takes the place of the log's. */
export type Wait = Pick<Failure, "blockedBy" | "builtSince" | "nextStep">;

type Supplier = CatalogEntry & { readonly name: string };

/** Judges the failures of one project against the state of its other packages. */
export class Waits {
  readonly #catalog: Catalog;
  readonly #facts: BuildFacts;
  readonly #suppliers: Suppliers;
  readonly #buildsNeedingEndTime = new Set<number>();

  constructor(catalog: Catalog, facts: BuildFacts) {
    this.#catalog = catalog;
    this.#facts = facts;
    this.#suppliers = new Suppliers(catalog, facts);
  }

  /** The facts that `judge` has wanted to know so far, whether or not they have been answered. */
  get questions(): Question[] {
    return [
      ...[...this.#buildsNeedingEndTime].map((buildId): Question => ({ about: "endedAt", buildId })),
      ...[...this.#suppliers.buildsToAsk].map((buildId): Question => ({ about: "packages", buildId })),
    ];
  }

  /**
   * Says which packages block a failure, or have been built since. Returns `null` where the project has no bearing on
   * it.
   */
  judge(entry: ChrootInBuild): Wait | null {
    const suppliersByNeed = (entry.chroot.failure?.waitsFor ?? []).map((requirements) =>
      this.#suppliersOf(requirements, entry),
    );
    const blockers = suppliersByNeed.flatMap(
      (suppliers) => suppliers.find(({ state }) => isBad(state) || !isFinal(state)) ?? [],
    );
    if (blockers.length > 0) return { blockedBy: namesOf(blockers), nextStep: describeBlockers(blockers) };
    const built = suppliersByNeed.flatMap(
      (suppliers) => suppliers.find((each) => this.#wasBuiltSince(each, entry)) ?? [],
    );
    if (built.length === 0 || built.length < suppliersByNeed.length) return null;
    const names = namesOf(built);
    const nextStep = `${describeBuiltSince(names)}. Submit the build again.`;
    return { builtSince: names, nextStep };
  }

  #suppliersOf(requirements: readonly string[], { build, chroot }: ChrootInBuild): Supplier[] {
    return requirements.flatMap((requirement) => {
      const name = this.#suppliers.find(requirement, chroot.name ?? "");
      const latest = name === undefined ? undefined : this.#catalog.latest(name, chroot.name ?? "");
      if (name === undefined || !latest || name === build.identity.package) return [];
      return latest.version === null || satisfies(latest.version, requirement) ? { ...latest, name } : [];
    });
  }

  /** A mass rebuild is submitted all at once, so a package with a lower id can still have been built later. */
  #wasBuiltSince({ state, buildId }: Supplier, { build, chroot }: ChrootInBuild): boolean {
    const { id = 0 } = build.identity;
    if (state === "skipped" || buildId > id) return state !== "skipped";
    this.#buildsNeedingEndTime.add(buildId);
    const startedAt = Math.max(chroot.startedAt ?? 0, this.#catalog.startOf(id) ?? 0);
    return startedAt > 0 && (this.#facts.endedAt.get(buildId)?.get(chroot.name ?? "") ?? 0) > startedAt;
  }
}

function namesOf(suppliers: readonly Supplier[]): string[] {
  return [...new Set(suppliers.map(({ name }) => name))].sort();
}

function describeBlockers(blockers: readonly Supplier[]): string {
  const failed = namesOf(blockers.filter(({ state }) => isFinal(state)));
  const start = `It waits for ${listSome(namesOf(blockers), 5)} of this project.`;
  return failed.length > 0
    ? `${start} Mend ${listSome(failed, 5)} first, and then submit this again.`
    : `${start} Submit it again once that has been built.`;
}
