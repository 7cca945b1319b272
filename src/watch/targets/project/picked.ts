import type { ApiBuild } from "../../../copr/schemas.ts";
import { stateOfApi } from "../../../copr/states.ts";
import type { Cell } from "../../../copr/table.ts";
import { failsTheWatch } from "../../../model/exit-code.ts";
import { isBad, sourceChroot } from "../../../model/vocabulary.ts";
import { deleted } from "../../api-poll.ts";
import { describeProblem } from "../../problem.ts";
import type { TargetStatus } from "../target-watch.ts";
import { cellsOfBuild, isCellFinal, isUnfinished, packageOfRow, rowNameOf } from "./cells.ts";
import { compared, type DetailSources, describeBuild } from "./details.ts";
import type { Pick } from "./picks.ts";
import type { Survey } from "./survey.ts";

const keptFinishedBuilds = 20;
/** Up to this many unfinished builds are all watched in full, on screen or not. */
const fewBuilds = 20;
const inquiriesAtOnce = 4;

interface Entry {
  readonly id: number;
  name: string;
  listing: ApiBuild | undefined;
  /** What the table has told of it, before newer builds took its cells too. */
  covered: readonly Cell[];
  missingSince: number | null;
  /** `null` until the next update. */
  status: TargetStatus | null;
  isBehind: boolean;
}

/** The builds that a project's verdict covers without `--all`. */
export class PickedBuilds {
  /** Failed builds that `--stay` has dropped. */
  readonly earlierFailures = new Set<number>();
  readonly earlierErrors: string[] = [];
  /** They all have a full watch, so the table has nothing to add. */
  isFew = true;

  readonly #sources: DetailSources;
  readonly #entries = new Map<number, Entry>();
  /** In the order in which they finished. */
  readonly #finished = new Set<Entry>();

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

  add(picks: readonly Pick[]): void {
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
      if (entry.isBehind) entry.status = this.#describe(entry, survey);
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

  #describe(entry: Entry, { listed, at }: Survey): TargetStatus {
    const { id, name, listing, covered, missingSince } = entry;
    const { live, filters, services, instance } = this.#sources;
    const watched = live.statusOf(id);
    if (watched && !watched.awaited) {
      const [build] = watched.builds ?? [];
      const chroots = build?.chroots.map((chroot) => compared(chroot, entry, this.#sources)) ?? [];
      const isCompared = chroots.every(({ isSettled }, index) => isSettled || !build?.chroots[index]?.isSettled);
      const [isReady, isDone] = [watched.isReady && isCompared, watched.isDone && isCompared];
      return { ...watched, builds: build && [{ ...build, chroots }], isReady, isDone };
    }

    const all = listing ? cellsOfBuild(listing, covered) : covered;
    const names = all.map(({ chroot }) => chroot);
    const isWanted = filters.wantsPackage(packageOfRow(name));
    const hasChroots = names.some((chroot) => chroot !== sourceChroot);
    const choices = {
      packages: packageOfRow(name) ? [name] : undefined,
      chroots: !isWanted ? [] : hasChroots ? names : undefined,
    };
    const hasBadSource = all.some(({ hadWorker, word }) => !hadWorker && isBad(stateOfApi(word)));
    const cells = all.filter(({ chroot }) => chroot === sourceChroot || filters.wantsChroot(chroot));
    const isLeftOut = hasChroots && !hasBadSource && !names.some((chroot) => filters.wantsChroot(chroot));
    if (!isWanted || isLeftOut) return { choices, isReady: true, isDone: true };

    const isLater = watched !== undefined || this.#needsInquiry(entry);
    const reading = isLater ? "later" : services.policy.isStatusLine ? "never" : "now";
    const build = describeBuild({ id, name, cells: cells.length > 0 ? cells : all, reading }, listed, this.#sources);
    if (at - (missingSince ?? at) >= services.policy.patience.deletedBuildMs) {
      const error = describeProblem(`build ${id} at ${instance.host}`, deleted);
      return { builds: [build], errors: [error], isReady: true, isDone: true };
    }
    const isRead = build.chroots.every(({ failure, isSettled }) => !failure || isSettled);
    return {
      builds: [build],
      choices,
      isReady: isRead && !isLater,
      isDone: build.chroots.every(({ isSettled }) => isSettled),
    };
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
      this.earlierErrors.push(...errors);
      this.#entries.delete(entry.id);
      this.#finished.delete(entry);
    }
  }
}
