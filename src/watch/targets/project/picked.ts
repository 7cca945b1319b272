import type { ApiBuild } from "../../../copr/schemas.ts";
import type { Cell } from "../../../copr/table.ts";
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
  /** The latest builds, held back while an unfinished one may still turn out to be wanted. */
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

  /** The builds that are or are about to be picked, and have started in chroots of which nothing else tells. */
  untold(survey: Survey): ApiBuild[] {
    const { live, filters } = this.#sources;
    const open = [...this.#entries.values()].filter((entry) => !this.#finished.has(entry) && !live.statusOf(entry.id));
    const { now, later } = this.#newPicks(survey);
    return [...open, ...now, ...later].flatMap(({ id }) => {
      const listing = survey.listed.get(id);
      if (!listing?.started_on) return [];
      const cells = cellsOfBuild(listing, knownCells(id, rowNameOf(listing), this.#entries.get(id), survey));
      return cells.some(({ isGuess, hadWorker, chroot }) => isGuess && hadWorker && filters.wantsChroot(chroot))
        ? listing
        : [];
    });
  }

  pickFrom(survey: Survey): void {
    const { now, later } = this.#newPicks(survey);
    this.#add(now);
    this.#latest.push(...later);
    this.#newestId = [...survey.listed.keys()].reduce((newest, id) => Math.max(newest, id), this.#newestId ?? 0);
  }

  /** Once it is known that no unfinished build is wanted. */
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

  #newPicks(survey: Survey): { now: Pick[]; later: Pick[] } {
    const { filters, services } = this.#sources;
    if (this.#newestId !== null) {
      const takesMore = services.policy.stays || this.count === 0;
      return { now: takesMore ? buildsAfter(survey, this.#newestId, filters) : [], later: [] };
    }
    const unfinished = unfinishedBuilds(survey, filters);
    if (unfinished.length === 0) return { now: latestBuilds(survey, filters), later: [] };
    return { now: unfinished, later: filters.isEmpty ? [] : latestBuilds(survey, filters) };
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

  take(survey: Survey): void {
    const { listed, at } = survey;
    for (const entry of this.#entries.values()) {
      if (this.#finished.has(entry)) continue;
      const listing = listed.get(entry.id);
      entry.missingSince = !listing && entry.listing && isUnfinished(entry.listing) ? (entry.missingSince ?? at) : null;
      entry.listing = listing ?? entry.listing;
      if (listing?.source_package.name) entry.name = rowNameOf(listing);
      entry.covered = knownCells(entry.id, entry.name, entry, survey);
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
    return this.isFew
      ? [...this.#entries.values()].filter((entry) => this.#isWorthAWatch(entry)).map(({ id }) => id)
      : [];
  }

  update(survey: Survey): void {
    if (this.#sources.services.policy.stays) this.#dropOldest();
    for (const entry of this.#entries.values()) {
      if (entry.isBehind) entry.status = statusOfPicked(entry, survey, this.#sources);
      entry.isBehind = false;
      if (entry.status?.isDone) this.#finished.add(entry);
    }
  }

  #isWorthAWatch(entry: Entry): boolean {
    return !this.#finished.has(entry) || this.#sources.live.statusOf(entry.id) !== undefined;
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

/** A build's cells in the table or else in an inquiry, and those that had ended before a newer build took them. */
function knownCells(id: number, name: string, entry: Entry | undefined, { rows, inquired }: Survey): Cell[] {
  const inTable = rows.get(name)?.cells.filter(({ buildId, isGuess }) => buildId === id && !isGuess) ?? [];
  const ended = entry?.covered.filter(isCellFinal) ?? [];
  const all = [...(inquired?.get(id) ?? []), ...inTable, ...ended];
  return all.filter((cell) => all.find(({ chroot }) => chroot === cell.chroot) === cell);
}
