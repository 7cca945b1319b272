import type { Group } from "../../model/groups.ts";
import type { ChangedPackage } from "../../model/history.ts";
import type { Blocker } from "../../model/rebuild/blockers.ts";
import { rememberEach, rememberLast } from "../../model/remember.ts";
import { againstOf, type ChrootInBuild, type Snapshot } from "../../model/snapshot.ts";
import { countShown, firstShown } from "../layout.ts";
import { type Bundle, bundleOfBuild, countChroots } from "./bundles.ts";
import { type Counts, concat } from "./by-state.ts";
import { type ListedChroot, orderChroots } from "./chroot-order.ts";
import { chrootFilter, filterBlockers, filterChanges, filterGroups, filterRows } from "./filters.ts";
import { type ListPage, type ListState, type Page, type Scope, spansPackages } from "./pages.ts";
import { blockersOf, causesOf, type Table, type TableRow, tableOf } from "./table.ts";

/** The items of a list that pass its filters, with the selection and the scroll position. */
export interface Listing<Item> {
  readonly items: readonly Item[];
  /** The number of items without the filters. */
  readonly total: number;
  readonly selected: number;
  /** The items in sight start at index `first`, and there are `count` of them. */
  readonly first: number;
  readonly count: number;
  readonly keyAt: (index: number) => string | null;
}

export type PageOf<Kind> = Extract<Page, { kind: Kind }>;

export type ChrootsContent = PageOf<"chroots"> & {
  readonly listing: Listing<ListedChroot>;
  readonly listedCounts: Counts;
  /** `bundles` and `counts` cover all of the page's chroots, whatever the filters. */
  readonly bundles: readonly Bundle[];
  readonly counts: Counts;
};
export type GridContent = PageOf<"grid"> & { readonly listing: Listing<TableRow>; readonly table: Table };
export type CausesContent = PageOf<"causes"> & { readonly listing: Listing<Group>; readonly table: Table };
export type BlockersContent = PageOf<"blockers"> & { readonly listing: Listing<Blocker>; readonly table: Table };
export type ChangesContent = PageOf<"changes"> & { readonly listing: Listing<ChangedPackage> };
export type ListContent = ChrootsContent | GridContent | CausesContent | BlockersContent | ChangesContent;

/** A page, with what it shows of one snapshot. */
export type Content = ListContent | Exclude<Page, ListPage>;

export function gridContent(page: PageOf<"grid">, snapshot: Snapshot, listRows: number): GridContent {
  const table = tableOf(snapshot);
  const rows = filterRows(table.rows, page.filter, page.only);
  return { ...page, table, listing: listingOf(rows, table.rows.length, page, listRows, ({ key }) => key) };
}

export function causesContent(page: PageOf<"causes">, snapshot: Snapshot, listRows: number): CausesContent {
  const table = tableOf(snapshot);
  const groups = causesOf(table);
  const shown = filterGroups(groups, page.filter);
  return { ...page, table, listing: listingOf(shown, groups.length, page, listRows, ({ key }) => key) };
}

export function blockersContent(page: PageOf<"blockers">, snapshot: Snapshot, listRows: number): BlockersContent {
  const table = tableOf(snapshot);
  const blockers = blockersOf(table);
  const shown = filterBlockers(blockers, page.filter);
  return { ...page, table, listing: listingOf(shown, blockers.length, page, listRows, keyOfBlocker) };
}

function keyOfBlocker({ package: name, cycle }: Blocker): string {
  return [name, ...cycle].join(" ");
}

/** The selected blocker's own build, in a chroot where it holds others up. */
export function blockingCell({ listing, table }: BlockersContent): ChrootInBuild | undefined {
  const blocker = selectedOf(listing);
  const chroots = new Set(blocker?.members.map(({ chroot }) => chroot.name));
  const row = table.rows.find(({ foremost }) => blocker && foremost?.build.identity.package === blocker.package);
  return row?.cells.find(({ chroot }) => chroots.has(chroot.name)) ?? row?.foremost;
}

export function changesContent(page: PageOf<"changes">, _snapshot: Snapshot, listRows: number): ChangesContent {
  const changes = page.entry.chroot.history?.changedPackages ?? [];
  const shown = filterChanges(changes, page.filter);
  return { ...page, listing: listingOf(shown, changes.length, page, listRows, ({ name }) => name) };
}

export function selectedOf<Item>({ items, selected }: Listing<Item>): Item | undefined {
  return items[selected];
}

/** Finds a chroot of an earlier snapshot in this one, if it is still there. */
export function findChroot(snapshot: Snapshot, { chroot: { key } }: ChrootInBuild): ChrootInBuild | undefined {
  for (const { rows } of snapshot.projects) {
    for (const { cells } of rows) for (const cell of cells) if (cell.chroot.key === key) return cell;
  }
  for (const build of snapshot.builds) {
    for (const chroot of build.chroots) if (chroot.key === key) return { build, chroot };
  }
  return undefined;
}

const [countAll, countListed] = [rememberLast(countChroots), rememberLast(countChroots)];

/** Makes the content of a list of chroots. When only one chroot is watched, its own page takes the list's place. */
export function chrootsContent(page: PageOf<"chroots">, snapshot: Snapshot, listRows: number): Content {
  const { scope, filter, only } = page;
  const bundles = bundlesIn(scope, snapshot);
  const counts = countAll(bundles);
  const total = sumOf(counts);
  const isAlone = total === 1 && snapshot.errors.length === 0 && snapshot.awaited.length === 0;
  const [entry] = isAlone && scope.kind === "watched" && filter === "" ? concat(bundles) : [];
  if (entry) return { kind: "chroot", entry };

  const kept = bundles.map(chrootFilter(filter, only, againstOf(snapshot)));
  const listedCounts = filter === "" && !only ? counts : countListed(kept);
  const items = spansPackages(scope.kind) ? concat(kept) : orderChroots(kept, sumOf(listedCounts) <= listRows);
  return {
    ...page,
    bundles,
    counts,
    listedCounts,
    listing: listingOf(items, total, page, listRows, ({ chroot }) => chroot.key),
  };
}

const watchedBundles = rememberEach(({ builds }: Snapshot) => builds.map(bundleOfBuild));

function bundlesIn(scope: Scope, snapshot: Snapshot): readonly Bundle[] {
  if (scope.kind === "watched") return watchedBundles(snapshot);
  const table = tableOf(snapshot);
  const isWanted = ({ key }: { readonly key: string }): boolean => key === scope.key;
  const bundle =
    scope.kind === "package"
      ? table.rows.find(isWanted)?.cells
      : scope.kind === "cause"
        ? causesOf(table).find(isWanted)?.members
        : blockersOf(table).find((blocker) => keyOfBlocker(blocker) === scope.key)?.members;
  return bundle ? [bundle] : [];
}

function sumOf(counts: Counts): number {
  return counts.reduce((sum, { count }) => sum + count, 0);
}

function listingOf<Item>(
  items: readonly Item[],
  total: number,
  state: ListState,
  rows: number,
  keyOf: (item: Item) => string,
): Listing<Item> {
  const selected =
    state.selected === null
      ? 0
      : Math.max(
          0,
          items.findIndex((item) => keyOf(item) === state.selected),
        );
  const count = countShown(items.length, rows);
  const keyAt = (at: number): string | null => (items[at] === undefined ? null : keyOf(items[at]));
  return { items, total, selected, first: firstShown(selected, items.length, count, state.top), count, keyAt };
}

/** The items in sight, the selected one first. */
export function selectedFirst<Item>({ items, selected, first, count }: Listing<Item>): Item[] {
  return [...items.slice(selected, first + count), ...items.slice(first, selected)];
}
