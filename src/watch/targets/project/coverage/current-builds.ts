import { stateOfApi } from "../../../../copr/states.ts";
import { failsTheWatch } from "../../../../model/exit-code.ts";
import { keptFinishedBuilds, type Policy } from "../../../policy.ts";
import { type Choices, type Filters, mergeChoices } from "../../filters.ts";
import type { TargetStatus } from "../../target-watch.ts";
import type { BuildCells, Survey } from "../fetch/survey.ts";
import { type Conclusion, type Coverage, type Described, type FollowedBuild, packageChoices } from "./coverage.ts";
import { latestBuilds } from "./latest.ts";

/** Without `--all`, the verdict covers the unfinished builds, else the latest, and with `--stay` each new one. */
export class CurrentBuilds implements Coverage {
  readonly followed = new Map<number, FollowedBuild>();
  isEmpty = true;
  readonly #filters: Filters;
  readonly #policy: Policy;
  /** The ids of the followed builds that have finished, in the order in which they did. */
  readonly #finished = new Set<number>();
  /** The failed builds that `--stay` has dropped, and the errors of any dropped build, still count for the verdict. */
  readonly #earlierFailures = new Set<number>();
  readonly #earlierErrors: string[] = [];
  /** The latest builds, held back while an unfinished one may yet be wanted; `null` before the first survey. */
  #latest: BuildCells[] | null = null;
  #choices: Choices = {};
  /** For each wanted package with a failure in the table, the builds that failed. */
  #failedIds: readonly (readonly number[])[] = [];

  constructor(filters: Filters, policy: Policy) {
    this.#filters = filters;
    this.#policy = policy;
  }

  get fullyWatched(): number[] {
    return this.#canWatchAllInFull ? [...this.followed.keys()].filter((id) => !this.#finished.has(id)) : [];
  }

  get needsNoSurvey(): boolean {
    return !this.#policy.stays && this.followed.size > 0 && this.#canWatchAllInFull;
  }

  get leftOut(): number {
    const isCovered = (id: number): boolean => this.followed.has(id) || this.#earlierFailures.has(id);
    return this.#failedIds.filter((ids) => !ids.some(isCovered)).length;
  }

  take(survey: Survey): void {
    const filters = this.#filters;
    const takesMore = this.#policy.stays || this.followed.size === 0;
    for (const build of survey.active) {
      const isWanted = build.isNew && takesMore && filters.wantsPackage(build.package);
      if (isWanted || this.followed.has(build.id)) this.followed.set(build.id, build);
    }
    this.#latest ??= this.followed.size === 0 || !filters.isEmpty ? latestBuilds(survey, filters) : [];
    if (this.followed.size === 0) this.#followLatest();
    this.isEmpty = survey.rows.length === 0 && survey.listed.length === 0 && this.followed.size === 0;
    this.#choices = { packages: packageChoices(survey, filters), chroots: [] };
    this.#failedIds = survey.rows
      .filter((row) => row.package && filters.wantsPackage(row.package))
      .map(({ cells }) =>
        cells.filter(({ word, chroot }) => stateOfApi(word) === "failed" && filters.wantsChroot(chroot)),
      )
      .flatMap((cells) => (cells.length > 0 ? [cells.map(({ buildId }) => buildId)] : []));
  }

  conclude({ followed }: Described): Conclusion {
    const statuses = [...followed.values()];
    const builds = statuses.flatMap((status) => status.builds ?? []);
    const awaitsLatest = builds.length === 0 && this.#followLatest();
    const conclusion = {
      builds,
      overtaken: [],
      earlierFailures: this.#earlierFailures.size,
      errors: [...this.#earlierErrors, ...statuses.flatMap(({ errors }) => errors ?? [])],
      choices: this.#filters.isEmpty
        ? undefined
        : mergeChoices([{ choices: this.#choices, isDone: true }, ...statuses]),
      isReady: !awaitsLatest && statuses.every(({ isReady }) => isReady),
      isDone: !awaitsLatest && statuses.every(({ isDone }) => isDone),
    };
    for (const [id, { isDone }] of followed) if (isDone) this.#finished.add(id);
    if (this.#policy.stays) this.#dropOldest(followed);
    return conclusion;
  }

  get #canWatchAllInFull(): boolean {
    return this.followed.size - this.#finished.size <= this.#policy.project.maxFullWatches;
  }

  /** Follows the latest builds that were held back, and returns whether there were any. */
  #followLatest(): boolean {
    const builds = this.#latest?.splice(0).filter(({ id }) => !this.followed.has(id)) ?? [];
    for (const build of builds) this.followed.set(build.id, build);
    return builds.length > 0;
  }

  /** Drops the oldest finished builds. The conclusion just drawn shows each as finished, so no hook misses one. */
  #dropOldest(statuses: ReadonlyMap<number, TargetStatus>): void {
    const finished = [...this.#finished];
    const shown = finished.filter((id) => statuses.get(id)?.builds);
    // Builds that the filters exclude stay only as long as they are needed to say what there is instead.
    const kept = new Set((shown.length > 0 ? shown : finished).slice(-keptFinishedBuilds));
    for (const id of finished.filter((each) => !kept.has(each))) {
      const { builds = [], errors = [] } = statuses.get(id) ?? {};
      if (builds.some(({ chroots }) => chroots.some(failsTheWatch))) this.#earlierFailures.add(id);
      this.#earlierErrors.push(...errors);
      this.followed.delete(id);
      this.#finished.delete(id);
    }
  }
}
