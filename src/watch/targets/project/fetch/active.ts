import type { CoprApi } from "../../../../copr/api.ts";
import type { BuildList } from "../../../../copr/build-list.ts";
import type { ApiBuild } from "../../../../copr/schemas.ts";
import { isUnfinished } from "../../../../copr/states.ts";
import type { Cell, Table } from "../../../../copr/table.ts";
import type { Policy } from "../../../policy.ts";
import { cellsOfBuild } from "./merge.ts";
import { type ActiveBuild, isCellFinal, packageOf } from "./survey.ts";

interface Tracked {
  readonly listing: ApiBuild;
  /** The cells that Copr has reported, in its table or when asked for the build's chroots. */
  readonly reported: readonly Cell[];
  readonly missingSince: number | null;
  readonly inquiredAt: number;
}

export interface Fetched {
  readonly list: BuildList;
  readonly notGood: ReadonlyMap<number, ApiBuild>;
  readonly table: Table;
  readonly at: number;
}

/** Keeps track of each build from the survey in which it is first unfinished or listed, to its end. */
export class ActiveBuilds {
  readonly #api: CoprApi;
  readonly #policy: Policy;
  #tracked = new Map<number, Tracked>();
  #lastList: BuildList | null = null;

  constructor(api: CoprApi, policy: Policy) {
    this.#api = api;
    this.#policy = policy;
  }

  /** The id of the oldest build that may still change, or infinity if there is none. */
  get oldestId(): number {
    return this.#tracked.keys().next().value ?? Number.POSITIVE_INFINITY;
  }

  /** Updates the tracked builds from a fetch. A fault leaves all as it was, so that the next survey misses nothing. */
  async take(fetched: Fetched): Promise<ActiveBuild[]> {
    const { list, table, at } = fetched;
    const rows = new Map([...table.values()].map((row) => [row.package, row.cells]));
    const rowOf = (listing: ApiBuild): readonly Cell[] => rows.get(packageOf(listing)) ?? [];
    const replacedIn = (listing: ApiBuild): string[] =>
      listing.chroots.filter((name) =>
        rowOf(listing).some(({ chroot, buildId }) => chroot === name && buildId > listing.id),
      );
    const tracked = await this.#inquire(this.#track(fetched, rowOf), replacedIn, at);

    const before = this.#tracked;
    [this.#tracked, this.#lastList] = [new Map(), list];
    return tracked.map((entry): ActiveBuild => {
      const { listing, reported, missingSince } = entry;
      const cells = cellsOfBuild(listing, reported);
      const isDeleted = at - (missingSince ?? at) >= this.#policy.patience.deletedBuildMs;
      if (!isDeleted && (isUnfinished(listing) || !cells.every(isCellFinal))) this.#tracked.set(listing.id, entry);
      const lostCount = replacedIn(listing).length;
      return {
        id: listing.id,
        package: packageOf(listing),
        cells,
        isNew: !before.has(listing.id),
        replaced: lostCount === 0 ? "none" : lostCount < listing.chroots.length ? "some" : "all",
        presence: isDeleted ? "deleted" : missingSince === null ? "listed" : "missing",
      };
    });
  }

  #track({ list, notGood, at }: Fetched, rowOf: (listing: ApiBuild) => readonly Cell[]): Tracked[] {
    const listed = new Map(list.builds.map((build) => [build.id, build]));
    const cellsOf = (listing: ApiBuild): Cell[] => rowOf(listing).filter(({ buildId }) => buildId === listing.id);
    const [lastIds, lastReach] = [new Set(this.#lastList?.ids), this.#lastList?.reach ?? Number.POSITIVE_INFINITY];
    const arrivals = list.builds.filter(({ id }) => id > lastReach && !lastIds.has(id));
    // A build whose import has partly failed reads `failed` while its other chroots go on.
    const unfinished = [...notGood.values()].filter(
      (build) => isUnfinished(build) || (build.state === "failed" && !cellsOf(build).every(isCellFinal)),
    );
    const earlier = [...this.#tracked.values()].map(({ listing }) => listed.get(listing.id) ?? listing);
    const listings = new Map([...earlier, ...arrivals, ...unfinished].map((listing) => [listing.id, listing]));
    return [...listings.values()]
      .sort((a, b) => a.id - b.id)
      .map((listing) => {
        const { reported = [], missingSince = null, inquiredAt = 0 } = this.#tracked.get(listing.id) ?? {};
        const isMissing = !listed.has(listing.id) && listing.id >= list.reach;
        const cells = [...cellsOf(listing), ...reported.filter(isCellFinal)];
        const unique = cells.filter((cell) => cells.find(({ chroot }) => chroot === cell.chroot) === cell);
        return { listing, reported: unique, missingSince: isMissing ? (missingSince ?? at) : null, inquiredAt };
      });
  }

  /** A build's own state hides a failed chroot, so the chroots that the table has lost are asked for, in turns. */
  #inquire(tracked: readonly Tracked[], replacedIn: (listing: ApiBuild) => string[], at: number): Promise<Tracked[]> {
    const { followsOvertaken, maxInquiries } = this.#policy.project;
    const hasUnknownChroots = ({ listing, reported }: Tracked): boolean =>
      listing.started_on !== null &&
      replacedIn(listing).some((name) => !reported.some(({ chroot }) => chroot === name));
    const withUnknownChroots = followsOvertaken ? tracked.filter(hasUnknownChroots) : [];
    const turnOf = ({ listing, inquiredAt }: Tracked): number => (isUnfinished(listing) ? inquiredAt : -1);
    const chosen = new Set(withUnknownChroots.toSorted((a, b) => turnOf(a) - turnOf(b)).slice(0, maxInquiries));
    // Only its chroots can tell why a build has failed, so such a build does not wait for its turn.
    for (const entry of this.#policy.explains ? withUnknownChroots : [])
      if (entry.listing.state === "failed") chosen.add(entry);
    return Promise.all(
      tracked.map(async (entry) => {
        if (!chosen.has(entry)) return entry;
        const { id: buildId, source_package } = entry.listing;
        const reported = (await this.#api.chroots(buildId)).map(({ name, state, result_url }): Cell => {
          return { chroot: name, word: state, buildId, version: source_package.version, resultsUrl: result_url };
        });
        return { ...entry, reported, inquiredAt: at };
      }),
    );
  }
}
