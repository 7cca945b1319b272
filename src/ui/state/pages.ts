import type { ChrootInBuild } from "../../model/snapshot.ts";
import type { LogRole } from "../../model/vocabulary.ts";

/** The kinds of row that a single key can narrow a list down to. */
export type Narrowing = "failures" | "unfinished" | "news";

export interface ListState {
  /** The key of the selected item. It is `null` until the user chooses, which selects whichever row is on top. */
  readonly selected: string | null;
  /** The index of the first row in sight, as of the last time that the user moved the selection. */
  readonly top: number;
  readonly filter: string;
  readonly only: Narrowing | null;
}

/** Which chroots a list holds: those that the verdict covers, or those of one grid row, cause or blocker. */
export type Scope =
  { readonly kind: "watched" } | { readonly kind: "package" | "cause" | "blocker"; readonly key: string };

/**
 * Whether a list can hold chroots of many packages, as that of a cause or a blocker does. Each row then names its
 * package.
 */
export function spansPackages(kind: Scope["kind"]): boolean {
  return kind === "cause" || kind === "blocker";
}

export type ListPage = ListState &
  (
    | { readonly kind: "chroots"; readonly scope: Scope }
    /** Without a `column`, the whole row is selected. */
    | { readonly kind: "grid"; readonly column: string | null }
    | { readonly kind: "causes" }
    | { readonly kind: "blockers" }
    /** The packages that differ between a failure's buildroot and that of the last good build. */
    | { readonly kind: "changes"; readonly entry: ChrootInBuild }
  );

/**
 * A page of the screen. Its `entry` is the chroot as last seen, so the page survives when the chroot leaves the
 * snapshot.
 */
export type Page =
  | ListPage
  | { readonly kind: "chroot"; readonly entry: ChrootInBuild }
  | { readonly kind: "log"; readonly entry: ChrootInBuild; readonly role: LogRole }
  | { readonly kind: "help"; readonly top: number };

/**
 * What stands in the footer in place of the hints. A notice answers the last key, and lasts until the next key or for a
 * few seconds.
 */
export type Prompt = { readonly kind: "filter" | "quit" } | { readonly kind: "notice"; readonly text: string };

/** The stack of open pages, which tells where the user is and the way back. */
export interface Stack {
  readonly page: Page;
  /** The pages under the current one, starting with the first that was opened. */
  readonly below: readonly Page[];
  readonly prompt: Prompt | null;
  /** Whether `--log` has yet to open its log. */
  readonly awaitsLog: boolean;
}

const initialListState: ListState = { selected: null, top: 0, filter: "", only: null };

export const gridPage: ListPage = { ...initialListState, kind: "grid", column: null };
export const causesPage: ListPage = { ...initialListState, kind: "causes" };
export const blockersPage: ListPage = { ...initialListState, kind: "blockers" };

export function chrootsPage(scope: Scope): ListPage {
  return { ...initialListState, kind: "chroots", scope };
}

export function changesPage({ build, chroot }: ChrootInBuild): ListPage {
  return { ...initialListState, kind: "changes", entry: { build, chroot } };
}

export function firstStack(awaitsLog: boolean): Stack {
  return { page: chrootsPage({ kind: "watched" }), below: [], prompt: null, awaitsLog };
}

export function isList(page: Page): page is ListPage {
  return "filter" in page;
}

export function pagesOf({ below, page }: Stack): Page[] {
  return [...below, page];
}

export function push(stack: Stack, page: Page): Stack {
  return { ...stack, page, below: pagesOf(stack) };
}

export function pop(stack: Stack): Stack {
  return { ...stack, page: stack.below.at(-1) ?? stack.page, below: stack.below.slice(0, -1) };
}

/**
 * Opens a page, or goes back to it if it is lower in the stack, or closes it if it is on top. No kind of page is in the
 * stack twice.
 */
export function toggle(stack: Stack, page: Page): Stack {
  if (stack.page.kind === page.kind) return pop(stack);
  const depth = stack.below.findIndex(({ kind }) => kind === page.kind);
  const open = stack.below[depth];
  if (open && chrootKeyOf(open) === chrootKeyOf(page))
    return { ...stack, page: open, below: stack.below.slice(0, depth) };
  return push({ ...stack, below: stack.below.filter((each) => each !== open) }, page);
}

function chrootKeyOf(page: Page): string | null {
  return "entry" in page ? page.entry.chroot.key : null;
}

export function mapPages(stack: Stack, change: (page: Page, depth: number) => Page): Stack {
  return { ...stack, below: stack.below.map(change), page: change(stack.page, stack.below.length) };
}

export function notify(stack: Stack, text: string): Stack {
  return { ...stack, prompt: { kind: "notice", text } };
}

/** Whether the user has opened something that the verdict must not close. */
export function hasOpened({ below, prompt, awaitsLog }: Stack): boolean {
  return awaitsLog || below.length > 0 || prompt?.kind === "filter";
}
