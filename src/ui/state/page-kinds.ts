// What each kind of page can do. A new page is a row here, its type in `pages.ts`, and its component in `App.tsx`.
import { isNews } from "../../model/history.ts";
import type { ChrootInBuild, Snapshot } from "../../model/snapshot.ts";
import { isFinal } from "../../model/vocabulary.ts";
import { type BindingName, type Command, commandOf } from "../keys.ts";
import {
  blockersContent,
  blockingCell,
  type Content,
  causesContent,
  changesContent,
  chrootsContent,
  type GridContent,
  gridContent,
  type PageOf,
  selectedFirst,
  selectedOf,
} from "./content.ts";
import { chrootsPage, type Narrowing, type Page } from "./pages.ts";
import { cellAt, type TableRow } from "./table.ts";

type ContentOf<Kind> = Extract<Content, { kind: Kind }>;

interface PageKind<Kind> {
  readonly keys: readonly BindingName[];
  /** Combines the page with what it shows of one snapshot. */
  content(page: PageOf<Kind>, snapshot: Snapshot, listRows: number): Content;
  /** The chroot that a key such as `l` is about. */
  focus(content: ContentOf<Kind>): ChrootInBuild | undefined;
  /** The chroots that `y` reports on, if the page has more of them than the focused one. */
  subjects?(content: ContentOf<Kind>): readonly ChrootInBuild[] | undefined;
  /** The chroots to follow closely while the page is open, if there are more than the focused one. */
  inSight?(content: ContentOf<Kind>): ChrootInBuild[];
  /** The failure that `e`, `d` and `p` act on when the focused chroot has none. */
  nearestFailure?(content: ContentOf<Kind>): ChrootInBuild | undefined;
  /**
   * The page that `enter` opens for the selected row, whose key is given. Without this method, `enter` opens the log.
   */
  open?(content: ContentOf<Kind>, key: string): Page;
  /** Whether the page shows the latest log lines of its focused chroot. */
  readonly hasTail?: true;
  /** Whether the page shows the causes of the whole project, so that all failed logs must be read. */
  readonly needsAllCauses?: true;
}

const scrolling: readonly BindingName[] = ["select", "page", "halfPage", "ends", "wheel"];
const common: readonly BindingName[] = [
  "back",
  "refresh",
  "help",
  "quit",
  "log",
  "cause",
  "changes",
  "copy",
  "patch",
  "browse",
  "otherLog",
  "click",
  "mouse",
];
const overview: readonly BindingName[] = [...common, "open", "causes", "blockers", "project"];
const list: readonly BindingName[] = [...overview, ...scrolling, "filter"];

const itself = (page: PageOf<"chroot" | "log" | "help">): Content => page;
const entryOf = ({ entry }: { readonly entry: ChrootInBuild }): ChrootInBuild => entry;

const pageKinds: { readonly [Kind in Page["kind"]]: PageKind<Kind> } = {
  chroots: {
    keys: [...list, "failures", "unfinished", "news"],
    content: chrootsContent,
    focus: ({ listing }) => selectedOf(listing),
    inSight: ({ listing }) => selectedFirst(listing),
    nearestFailure: ({ listing }) => listing.items[0],
    open: ({ listing }, key) => pageOfChroot(selectedOf(listing), key),
    hasTail: true,
  },
  grid: {
    keys: [...list, "failures", "unfinished", "news", "sideways"],
    content: gridContent,
    focus: selectedCell,
    subjects: ({ listing, column }) => (column === null ? selectedOf(listing)?.cells : undefined),
    inSight: ({ listing }) => selectedFirst(listing).flatMap(({ cells }) => cells),
    nearestFailure: ({ listing }) => selectedOf(listing)?.foremost,
    open: (content, key) => pageOfChroot(content.column === null ? undefined : selectedCell(content), key),
    hasTail: true,
    needsAllCauses: true,
  },
  causes: {
    keys: list,
    content: causesContent,
    focus: ({ listing }) => selectedOf(listing)?.members[0],
    subjects: ({ listing }) => selectedOf(listing)?.members,
    open: (_, key) => chrootsPage({ kind: "cause", key }),
    needsAllCauses: true,
  },
  blockers: {
    keys: list,
    content: blockersContent,
    focus: blockingCell,
    open: (_, key) => chrootsPage({ kind: "blocker", key }),
    hasTail: true,
    needsAllCauses: true,
  },
  changes: { keys: list, content: changesContent, focus: entryOf },
  chroot: { keys: overview, content: itself, focus: entryOf, hasTail: true },
  log: {
    keys: [
      ...common,
      ...scrolling,
      "sideways",
      "search",
      "pageUp",
      "regex",
      "matchesOnly",
      "finding",
      "stage",
      "goTo",
      "follow",
      "wrap",
    ],
    content: itself,
    focus: entryOf,
  },
  help: { keys: [...scrolling, "back", "quit"], content: itself, focus: () => undefined },
};

export function kindOf({ kind }: Pick<Page, "kind">): PageKind<Page["kind"]> {
  return pageKinds[kind] as PageKind<Page["kind"]>;
}

export function commandOn(key: string, page: Pick<Page, "kind">): Command | undefined {
  return commandOf(key, kindOf(page).keys);
}

export function focusOf(content: Content): ChrootInBuild | undefined {
  return kindOf(content).focus(content);
}

export function chrootsInSight(content: Content): ChrootInBuild[] {
  return kindOf(content).inSight?.(content) ?? [focusOf(content) ?? []].flat();
}

/** The cell that a row's note describes: the one that most needs a look, or else one that fits the `only` filter. */
export function foremostCell({ cells, foremost }: TableRow, only: Narrowing | null): ChrootInBuild | undefined {
  if (only === "news" && !isNews(foremost?.chroot.history))
    return cells.find(({ chroot }) => chroot.isFixed) ?? foremost;
  if (only !== "unfinished" || (foremost && !isFinal(foremost.chroot.state))) return foremost;
  return cells.find(({ chroot }) => chroot.state === "running") ?? cells.find(({ chroot }) => !isFinal(chroot.state));
}

function selectedCell({ listing, column, only }: GridContent): ChrootInBuild | undefined {
  const row = selectedOf(listing);
  return row && (column === null ? foremostCell(row, only) : cellAt(row, column));
}

/** A row of the grid in which no chroot is selected opens as the list of its chroots. */
function pageOfChroot(entry: ChrootInBuild | undefined, rowKey: string): Page {
  return entry ? { kind: "chroot", entry } : chrootsPage({ kind: "package", key: rowKey });
}
