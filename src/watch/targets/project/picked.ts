import { failsTheWatch } from "../../../model/exit-code.ts";
import { type Choices, mergeChoices } from "../filters.ts";
import type { TargetStatus } from "../target-watch.ts";
import { cellsOfBuild, isCellFinal, isUnfinished, rowNameOf } from "./cells.ts";
import type { DetailSources } from "./details.ts";
import { type PickedBuild, statusOfPicked } from "./picked-status.ts";
import { buildsAfter, latestBuilds, type Pick, unfinishedBuilds } from "./picks.ts";
import type { Survey } from "./survey.ts";

const keptFinishedBuilds = 20;
/** Up to this many unfinished builds are all watched in full, on screen or not. */
const fewBuilds = 20;
const inquiriesAtOnce = 4;

interface Entry extends PickedBuild {
  /** `null` until the next update. */
  status: TargetStatus | null;
  isBehind: boolean;
}

/** The builds that a project's verdict covers without `--all`. */
export class PickedBuilds {
  /** Failed builds that `--stay` has dropped. */
  readonly earlierFailures = new Set<number>();
  readonly #earlierErrors: string[] = [];
  /** They all have a full watch, so the table has nothing to add. */
  isFew = true;

  readonly #sources: DetailSources;
  readonly #entries = new Map<number, Entry>();
  /** In the order in which they finished. */
  readonly #finished = new Set<Entry>();
  #newestId: number | null = null;
  /** The latest builds, held back while an unfinished one may still turn out to be of a wanted package. */
  #latest: Pick[] = [];

  constructor(sources: DetailSources) {
    this.#sources = sources;
  }

  get statuses(): TargetStatus[] {
    return [...this.#entries.values()].flatMap(({ status }) => status ?? []);
  }

  get count(): number {
    return this.#entries.size;
  }

  has(id: number): boolean {
    return this.#entries.has(id);
  }

  pickFrom(survey: Survey): void {
    const { filters, services } = this.#sources;
    if (this.#newestId === null) {
      const unfinished = unfinishedBuilds(survey, filters);
      this.#latest = unfinished.length === 0 || filters.hasPackages ? latestBuilds(survey, filters) : [];
      this.#add(unfinished.length > 0 ? unfinished : this.#latest.splice(0));
    } else if (services.policy.stays || this.count === 0) {
      this.#add(buildsAfter(survey, this.#newestId, filters));
    }
    this.#newestId = [...survey.listed.keys()].reduce((newest, id) => Math.max(newest, id), this.#newestId ?? 0);
  }

  /** Once it is known that no unfinished build is of a wanted package. */
  fallBackOnLatest(survey: Survey): void {
    if (!this.#awaitsLatest || this.statuses.length === 0) return;
    this.#add(this.#latest.splice(0));
    this.take(survey);
  }

  /** `choices` are the table's. */
  status(choices: Choices): TargetStatus {
    const { statuses } = this;
    const isUpToDate = statuses.length === this.count && !this.#awaitsLatest;
    return {
      builds: statuses.flatMap(({ builds }) => builds ?? []),
      errors: [...this.#earlierErrors, ...statuses.flatMap(({ errors }) => errors ?? [])],
      choices: this.#sources.filters.isEmpty ? undefined : mergeChoices([{ choices, isDone: true }, ...statuses]),
      isReady: isUpToDate && statuses.every(({ isReady }) => isReady),
      isDone: isUpToDate && statuses.every(({ isDone }) => isDone),
    };
  }

  get #awaitsLatest(): boolean {
    return this.#latest.length > 0 && this.statuses.every(({ builds }) => !builds);
  }

  #add(picks: readonly Pick[]): void {
    for (const { id, row } of picks.filter((pick) => !this.has(pick.id))) {
      this.#entries.set(id, {
        id,
        name: row,
        listing: undefined,
        covered: [],
        missingSince: null,
        status: null,
        isBehind: true,
      });
    }
  }

  take({ rows, listed, at }: Survey): void {
    for (const entry of this.#entries.values()) {
      if (this.#finished.has(entry)) continue;
      const listing = listed.get(entry.id);
      entry.missingSince = !listing && entry.listing && isUnfinished(entry.listing) ? (entry.missingSince ?? at) : null;
      entry.listing = listing ?? entry.listing;
      if (listing?.source_package.name) entry.name = rowNameOf(listing);
      const cells =
        rows.get(entry.name)?.cells.filter(({ buildId, isGuess }) => buildId === entry.id && !isGuess) ?? [];
      const lost = entry.covered.filter(
        (old) => isCellFinal(old) && !cells.some(({ chroot }) => chroot === old.chroot),
      );
      entry.covered = [...cells, ...lost];
      entry.isBehind = true;
    }
  }

  touch(id: number): void {
    const entry = this.#entries.get(id);
    if (entry) entry.isBehind = true;
  }

  /** The builds that need a full watch, whatever is on screen. */
  chooseLive(): number[] {
    const { isStatusLine } = this.#sources.services.policy;
    const unfinished = this.#entries.size - this.#finished.size;
    const mayBeFew = isStatusLine ? this.#entries.size <= 1 : unfinished <= fewBuilds;
    this.isFew = mayBeFew && this.#entries.size <= fewBuilds + keptFinishedBuilds;
    const entries = [...this.#entries.values()];
    if (this.isFew) return entries.filter((entry) => this.#isWorthAWatch(entry)).map(({ id }) => id);
    return entries
      .filter((entry) => this.#needsInquiry(entry))
      .slice(0, inquiriesAtOnce)
      .map(({ id }) => id);
  }

  update(survey: Survey): void {
    if (this.#sources.services.policy.stays) this.#dropOldest();
    for (const entry of this.#entries.values()) {
      if (entry.isBehind) entry.status = statusOfPicked(entry, survey, this.#needsInquiry(entry), this.#sources);
      entry.isBehind = false;
      if (entry.status?.isDone) this.#finished.add(entry);
    }
  }

  #isWorthAWatch(entry: Entry): boolean {
    return !this.#finished.has(entry) || this.#sources.live.statusOf(entry.id) !== undefined;
  }

  /** It has failed, and newer builds have taken the cells that would say where. */
  #needsInquiry(entry: Entry): boolean {
    const { live, filters, services } = this.#sources;
    if (entry.listing?.state !== "failed" || this.#finished.has(entry) || services.policy.isStatusLine) return false;
    return cellsOfBuild(entry.listing, entry.covered).some(
      ({ isGuess, hadWorker, chroot }) =>
        isGuess && hadWorker && filters.wantsChroot(chroot) && !live.settledChroot(entry.id, chroot),
    );
  }

  /** Each has been in one snapshot as finished by now, so no hook misses it. */
  #dropOldest(): void {
    const finished = [...this.#finished];
    const shown = finished.filter(({ status }) => status?.builds);
    // Builds that the filters exclude stay only as long as they are needed to say what there is instead.
    const kept = new Set((shown.length > 0 ? shown : finished).slice(-keptFinishedBuilds));
    for (const entry of finished.filter((each) => !kept.has(each))) {
      const { builds = [], errors = [] } = entry.status ?? {};
      if (builds.some(({ chroots }) => chroots.some(failsTheWatch))) this.earlierFailures.add(entry.id);
      this.#earlierErrors.push(...errors);
      this.#entries.delete(entry.id);
      this.#finished.delete(entry);
    }
  }
}
