import type { Snapshot } from "../../model/snapshot.ts";
import type { Store } from "../../model/store.ts";
import type { Failure } from "../../model/verdict.ts";
import { bodyRows } from "../layout.ts";
import type { Size } from "../terminal/terminal.ts";
import { type Content, chrootsInSight, contentOf } from "./content.ts";
import { firstStack, isReading, notify, type Page, pagesOf, pop, type Stack } from "./pages.ts";
import { type Context, type Effect, followSnapshot, noLogNotice, openAwaitedLog, press } from "./transitions.ts";
import { Viewer } from "./viewer.ts";

/** What keys can do outside the screen. */
export interface Actions {
  quit(): void;
  interrupt(): void;
  suspend(): void;
  stopReading(): void;
  copy(text: string): void;
}

/** Everything that the components draw. */
export interface View {
  readonly size: Size;
  readonly snapshot: Snapshot;
  readonly stack: Stack;
  readonly content: Content;
  /** The rows that Ink has given the list, and how the list tells of a change. */
  readonly listRows: number;
  readonly setListRows: (rows: number) => void;
  readonly viewer: Viewer | null;
  /** The latest log lines, on a chroot's own page. */
  readonly tail: readonly string[];
}

/** Holds the stack of pages and carries out its transitions. It lives outside React, so keys that arrive together act in order. */
export class Navigation {
  readonly #store: Store;
  readonly #actions: Actions;
  readonly #listeners = new Set<() => void>();
  readonly #projectsBeingRead = new Set<string>();
  #snapshot: Snapshot;
  #size: Size;
  #listRows: number;
  #stack: Stack;
  #viewer: Viewer | null = null;
  #view: View;

  constructor(store: Store, size: Size, opensLog: boolean, actions: Actions) {
    this.#store = store;
    this.#snapshot = store.snapshot();
    this.#size = size;
    this.#listRows = bodyRows(size);
    this.#stack = firstStack(opensLog);
    this.#actions = actions;
    this.#view = this.#describe();
    this.follow();
  }

  readonly view = (): View => this.#view;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  get isReading(): boolean {
    return isReading(this.#stack);
  }

  /** Takes up the store's latest snapshot. Until then, keys act on the one that the user sees. */
  readonly follow = (): void => {
    this.#snapshot = this.#store.snapshot();
    this.#stack = followSnapshot(this.#stack, this.#snapshot);
    if (this.#stack.awaitsLog) this.#stack = openAwaitedLog(this.#stack, this.#context());
    this.#refresh();
  };

  resize(size: Size): void {
    this.#size = size;
    this.#viewer?.resize(size);
    this.#refresh();
  }

  press(key: string): void {
    const wasReading = this.isReading;
    if (key === "ctrl-c") this.#actions.interrupt();
    else if (key === "ctrl-z") this.#actions.suspend();
    else if (this.#viewer?.isTyping) this.#viewer.type(key);
    else {
      const { stack, effect } = press(this.#stack, key, this.#context());
      this.#stack = stack;
      if (effect) this.#carryOut(effect);
    }
    this.#refresh();
    if (wasReading && !this.isReading) this.#actions.stopReading();
  }

  close(): void {
    this.#viewer?.close();
  }

  get #logPage(): Extract<Page, { kind: "log" }> | undefined {
    return pagesOf(this.#stack).find((page) => page.kind === "log");
  }

  #carryOut(effect: Effect): void {
    if (effect.kind === "quit") this.#actions.quit();
    else if (effect.kind === "copy") this.#actions.copy(effect.text);
    else this.#viewer?.run(effect.command);
  }

  readonly #setListRows = (rows: number): void => {
    this.#listRows = rows;
    this.#refresh();
  };

  readonly #refresh = (): void => {
    this.#matchViewer();
    this.#viewer?.settle();
    this.#view = this.#describe();
    this.#tellStore(this.#view);
    for (const listener of this.#listeners) listener();
  };

  /** There is a viewer for exactly as long as the stack holds its page. */
  #matchViewer(): void {
    const page = this.#logPage;
    if (page?.role === this.#viewer?.role) return;
    this.#viewer?.close();
    this.#viewer = null;
    if (!page) return;
    const { entry, role } = page;
    const knownFailure = (): Failure | null => {
      const failure = this.#logPage?.entry.chroot.failure;
      return failure?.logRole === role ? failure : null;
    };
    const pages = this.#store.openLog(entry.chroot.key, role);
    if (pages) this.#viewer = new Viewer(pages, role, this.#size, knownFailure, this.#refresh);
    else this.#stack = notify(pop(this.#stack), noLogNotice);
  }

  #tellStore({ content, snapshot, listRows }: View): void {
    if (content.kind === "help") return;
    this.#store.setOnScreen(chrootsInSight(content, listRows).map(({ chroot }) => chroot.key));
    if (content.kind !== "grid" && content.kind !== "causes") return;
    for (const { key } of snapshot.projects) {
      if (this.#projectsBeingRead.has(key)) continue;
      this.#projectsBeingRead.add(key);
      this.#store.readAllFailures(key);
    }
  }

  #context(): Context {
    const snapshot = this.#snapshot;
    const listRows = this.#listRows;
    const content = contentOf(this.#stack.page, snapshot, listRows);
    return { snapshot, content, listRows, logsOf: (key) => this.#store.logsOf(key) };
  }

  #describe(): View {
    const { snapshot, content, listRows } = this.#context();
    return {
      size: this.#size,
      snapshot,
      stack: this.#stack,
      content,
      listRows,
      setListRows: this.#setListRows,
      viewer: this.#viewer,
      tail: content.kind === "chroot" ? this.#store.tail(content.entry.chroot.key, this.#size.rows) : [],
    };
  }
}
