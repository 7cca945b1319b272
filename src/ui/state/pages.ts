import type { ChrootInBuild } from "../../model/snapshot.ts";
import type { LogRole } from "../../model/vocabulary.ts";

/** What a key narrows a list down to. */
export type Narrowing = "failures" | "unfinished" | "news";

export interface ListState {
  /** An item's key. Until the user chooses, the top row is selected, whichever that is. */
  readonly selected: string | null;
  /** The first row in sight, as of the last choice. */
  readonly top: number;
  readonly filter: string;
  readonly only: Narrowing | null;
}

/** Which chroots a list holds: those that the verdict covers, or those of one row of the grid, one cause or one blocker. */
export type Scope =
  { readonly kind: "watched" } | { readonly kind: "package" | "cause" | "blocker"; readonly key: string };

/** The failures of one cause or one blocker are of many packages, and so each row names its own. */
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

/** An `entry` is the chroot as it was last seen, so its page outlasts its place in the snapshot. */
export type Page =
  | ListPage
  | { readonly kind: "chroot"; readonly entry: ChrootInBuild }
  | { readonly kind: "log"; readonly entry: ChrootInBuild; readonly role: LogRole }
  | { readonly kind: "help"; readonly top: number };

/** What stands in the footer in place of the hints. A notice answers the last key, and lasts until the next, or a few seconds. */
export type Prompt = { readonly kind: "filter" | "quit" } | { readonly kind: "notice"; readonly text: string };

/** Where the user is, and the way back. */
export interface Stack {
  readonly page: Page;
  /** The first page first. */
  readonly below: readonly Page[];
  readonly prompt: Prompt | null;
  /** `--log` has yet to open its log. */
  readonly awaitsLog: boolean;
}

const untouched: ListState = { selected: null, top: 0, filter: "", only: null };

export const gridPage: ListPage = { ...untouched, kind: "grid", column: null };
export const causesPage: ListPage = { ...untouched, kind: "causes" };
export const blockersPage: ListPage = { ...untouched, kind: "blockers" };

export function chrootsPage(scope: Scope): ListPage {
  return { ...untouched, kind: "chroots", scope };
}

export function changesPage({ build, chroot }: ChrootInBuild): ListPage {
  return { ...untouched, kind: "changes", entry: { build, chroot } };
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

/** Opens the page, returns to it where it is open already, and leaves it where it is on top. No kind is open twice. */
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

/** The user has opened something that the verdict must not close. */
export function hasOpened({ below, prompt, awaitsLog }: Stack): boolean {
  return awaitsLog || below.length > 0 || prompt?.kind === "filter";
}
