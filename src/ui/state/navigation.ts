import type { Failure } from "../../model/failure.ts";
import type { ChrootInBuild, Snapshot } from "../../model/snapshot.ts";
import type { Store, Tail } from "../../model/store.ts";
import type { Clock } from "../../time/clock.ts";
import { bodyRows } from "../layout.ts";
import type { Input } from "../terminal/input.ts";
import type { Size } from "../terminal/terminal.ts";
import type { Content } from "./content.ts";
import { pasteIntoFilter, pick } from "./list-moves.ts";
import { chrootsInSight, focusOf, kindOf } from "./page-kinds.ts";
import { firstStack, hasOpened, notify, type Page, pagesOf, pop, type Stack } from "./pages.ts";
import {
  type Effect,
  followSnapshot,
  type KeyContext,
  type KeyResult,
  leaveSourceLog,
  noLogNotice,
  openAwaitedLog,
  press,
} from "./transitions.ts";
import { Viewer } from "./viewer.ts";
import type { WebPage } from "./web-pages.ts";

/** For this long after a key, the verdict leaves the screen open. */
const readingMs = 30_000;
/** A notice is cleared after this long, as it hides the hints and the age of the data. */
const noticeMs = 6000;
/**
 * A cause must stay selected this long before anything is looked up for it, so that scrolling past costs no requests.
 */
const dwellMs = 400;
const wheelLines = 3;
/** A tail gets this many lines more than fit on screen, as they help to find what its lines have in common. */
const tailContextLines = 12;

/** What keys can do outside the screen. */
export interface Actions {
  quit(): void;
  interrupt(): void;
  suspend(): void;
  /** Copies text to the clipboard. Resolves to advice if the text may not arrive, and else to `null`. */
  copy(text: string): Promise<string | null>;
  /** Opens a URL in the browser. Resolves to `false` where there is no browser. */
  browse(url: string): Promise<boolean>;
  /** Draws over whatever another program has written to the terminal. */
  redraw(): void;
  setMouse(takesMouse: boolean): void;
}

export interface Setup {
  readonly clock: Clock;
  readonly size: Size;
  readonly opensLog: boolean;
  readonly takesMouse: boolean;
  /** Whether the screen stays open after the verdict. */
  readonly stays: boolean;
}

/** Everything that the components draw. */
export interface View {
  readonly size: Size;
  readonly snapshot: Snapshot;
  readonly stack: Stack;
  readonly content: Content;
  /** The rows that Ink has given the list, which reports a change through `setListRows`. */
  readonly listRows: number;
  readonly setListRows: (rows: number) => void;
  /** Handles a click on a row of the list, or on a cell of the grid. */
  readonly pick: (index: number, column?: string) => void;
  readonly viewer: Viewer | null;
  readonly hasOtherLog: boolean;
  /** The latest log lines of the chroot that is open or selected. */
  readonly tail: Tail;
  readonly tailOf: (entry: ChrootInBuild) => Tail;
  /** The seconds until the screen closes, while only a recent key keeps it open; otherwise `null`. */
  readonly closesInSeconds: number | null;
}

/**
 * Holds the stack of pages and carries out its transitions. The class lives outside React, so that keys which arrive
 * together act in order.
 */
export class Navigation {
  readonly #store: Store;
  readonly #setup: Setup;
  readonly #actions: Actions;
  readonly #listeners = new Set<() => void>();
  readonly #projectsBeingRead = new Set<string>();
  #snapshot: Snapshot;
  #size: Size;
  #listRows: number;
  #takesMouse: boolean;
  #lastInputAt = Number.NEGATIVE_INFINITY;
  #stack: Stack;
  #viewer: Viewer | null = null;
  /** The role and the chroot key of the log that the viewer shows. */
  #viewedLogKey: string | null = null;
  #view: View;

  constructor(store: Store, setup: Setup, actions: Actions) {
    this.#store = store;
    this.#setup = setup;
    this.#snapshot = store.snapshot();
    this.#size = setup.size;
    this.#listRows = bodyRows(setup.size);
    this.#takesMouse = setup.takesMouse;
    this.#stack = firstStack(setup.opensLog);
    this.#actions = actions;
    this.#view = this.#makeView();
    this.follow();
  }

  readonly view = (): View => this.#view;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  get isReading(): boolean {
    return hasOpened(this.#stack) || this.#idleMs < readingMs;
  }

  /** Takes up the store's latest snapshot. Until this is called, keys act on the snapshot that the user sees. */
  readonly follow = (): void => {
    this.#snapshot = this.#store.snapshot();
    this.#stack = followSnapshot(this.#stack, this.#snapshot);
    if (this.#stack.prompt?.kind === "notice" && this.#idleMs > noticeMs) {
      this.#stack = { ...this.#stack, prompt: null };
    }
    if (!Number.isFinite(this.#lastInputAt)) this.#stack = leaveSourceLog(this.#stack);
    if (this.#stack.awaitsLog) this.#stack = openAwaitedLog(this.#stack, this.#context());
    this.#refresh();
  };

  resize(size: Size): void {
    this.#size = size;
    this.#viewer?.resize(size);
    this.#refresh();
  }

  /** Handles a batch of inputs, and has the screen drawn once for all of them. */
  take(inputs: readonly Input[]): void {
    if (inputs.length === 0) return;
    this.#lastInputAt = this.#setup.clock.steady();
    for (const input of inputs) {
      if (input.kind === "key") this.#press(input.key);
      else if (input.kind === "paste") this.#paste(input.text);
      else if (input.kind === "wheel") this.#turnWheel(input.direction);
    }
    this.#refresh();
  }

  /** Presses the key of a clicked hint. The prompt is closed first, so that the key is never typed into a filter. */
  readonly pressHint = (key: string): void => {
    this.#stack = { ...this.#stack, prompt: null };
    this.take([{ kind: "key", key }]);
  };

  close(): void {
    this.#viewer?.close();
  }

  get #idleMs(): number {
    return this.#setup.clock.steady() - this.#lastInputAt;
  }

  get #logPage(): Extract<Page, { kind: "log" }> | undefined {
    return pagesOf(this.#stack).find((page) => page.kind === "log");
  }

  #press(key: string): void {
    if (key === "ctrl-c") this.#actions.interrupt();
    else if (key === "ctrl-z") this.#actions.suspend();
    else if (this.#viewer?.isTyping) this.#viewer.type(key);
    else this.#apply(press(this.#stack, key, this.#context()));
  }

  /** Where nothing is being typed, a paste does nothing. */
  #paste(text: string): void {
    if (this.#viewer?.isTyping) this.#viewer.paste(text);
    else this.#stack = pasteIntoFilter(this.#stack, text);
  }

  /** Handles the mouse wheel. A list moves by only one row, since each row has a preview to look at. */
  #turnWheel(direction: "up" | "down"): void {
    const steps = "listing" in this.#view.content ? 1 : wheelLines;
    for (let step = 0; step < steps; step++) this.#press(direction);
  }

  #apply({ stack, effect }: KeyResult): void {
    this.#stack = stack;
    if (effect) this.#carryOut(effect);
    this.#settleViewer();
  }

  #carryOut(effect: Effect): void {
    if (effect.kind === "quit") this.#actions.quit();
    else if (effect.kind === "copy") this.#copy(effect.text);
    else if (effect.kind === "browse") this.#browse(effect.page);
    else if (effect.kind === "refresh") this.#askForNews();
    else if (effect.kind === "mouse") this.#toggleMouse();
    else this.#viewer?.run(effect.command);
  }

  async #copy(text: string): Promise<void> {
    const obstacle = await this.#actions.copy(text);
    if (!obstacle || this.#stack.prompt?.kind !== "notice") return;
    this.#stack = notify(this.#stack, `Sent, but ${obstacle}`);
    this.#refresh();
  }

  async #browse({ url, mayOpen }: WebPage): Promise<void> {
    if (mayOpen) this.#stack = notify(this.#stack, `Opening ${url}`);
    if (mayOpen && (await this.#actions.browse(url))) return;
    this.#copy(url);
    if (this.#stack.prompt === null || this.#stack.prompt.kind === "notice") {
      this.#stack = notify(this.#stack, `${mayOpen ? "No browser; copied" : "Copied"} ${url}`);
    }
    this.#refresh();
  }

  #askForNews(): void {
    this.#store.pollNow();
    this.#actions.redraw();
  }

  #toggleMouse(): void {
    this.#takesMouse = !this.#takesMouse;
    this.#actions.setMouse(this.#takesMouse);
    this.#stack = notify(this.#stack, this.#takesMouse ? "Mouse on." : "Mouse off: text can be selected.");
  }

  readonly #pick = (index: number, column?: string): void => {
    const { content } = this.#context();
    if (!("listing" in content)) return;
    const stack = pick(this.#stack, content, index, column ?? null);
    if (stack) this.#stack = stack;
    else this.#apply(press({ ...this.#stack, prompt: null }, "enter", this.#context()));
    this.#refresh();
  };

  readonly #tailOf = ({ chroot }: ChrootInBuild): Tail =>
    this.#store.tail(chroot.key, this.#size.rows + tailContextLines);

  readonly #setListRows = (rows: number): void => {
    this.#listRows = rows;
    this.#refresh();
  };

  readonly #refresh = (): void => {
    this.#settleViewer();
    this.#view = this.#makeView();
    this.#tellStore(this.#view);
    for (const listener of this.#listeners) listener();
  };

  #settleViewer(): void {
    this.#openOrCloseViewer();
    this.#viewer?.settle();
  }

  /** Opens or closes the viewer, which exists for exactly as long as the stack holds a log page. */
  #openOrCloseViewer(): void {
    const page = this.#logPage;
    const logKey = page ? `${page.role} ${page.entry.chroot.key}` : null;
    if (logKey === this.#viewedLogKey) return;
    this.#viewedLogKey = logKey;
    this.#viewer?.close();
    this.#viewer = null;
    if (!page) return;
    const { entry, role } = page;
    const knownFailure = (): Failure | null => {
      const failure = this.#logPage?.entry.chroot.failure;
      return failure?.logRole === role ? failure : null;
    };
    const pages = this.#store.openLog(entry.chroot, role);
    if (pages) this.#viewer = new Viewer(pages, this.#size, knownFailure, this.#refresh);
    else this.#stack = notify(pop(this.#stack), noLogNotice);
  }

  #tellStore({ content, snapshot }: View): void {
    if (content.kind === "help") return;
    const isScrollingPast = content.kind === "causes" && this.#idleMs < dwellMs;
    if (!isScrollingPast) this.#store.setOnScreen(chrootsInSight(content));
    if (!kindOf(content).needsAllCauses) return;
    for (const { key } of snapshot.projects) {
      if (this.#projectsBeingRead.has(key)) continue;
      this.#projectsBeingRead.add(key);
      this.#store.readAllFailures(key);
    }
  }

  #context(): KeyContext {
    const snapshot = this.#snapshot;
    const content = kindOf(this.#stack.page).content(this.#stack.page, snapshot, this.#listRows);
    return { snapshot, content, size: this.#size, logsOf: (chroot) => this.#store.logsOf(chroot) };
  }

  #makeView(): View {
    const { snapshot, content, size } = this.#context();
    const stack = this.#stack;
    const previewed = kindOf(content).hasTail ? focusOf(content) : undefined;
    const isClosing = snapshot.isDone && !this.#setup.stays && !hasOpened(stack) && this.isReading;
    return {
      size,
      snapshot,
      stack,
      content,
      listRows: this.#listRows,
      setListRows: this.#setListRows,
      pick: this.#pick,
      viewer: this.#viewer,
      hasOtherLog: content.kind === "log" && this.#store.logsOf(content.entry.chroot).length > 1,
      tail: previewed ? this.#tailOf(previewed) : { lines: [], lost: [] },
      tailOf: this.#tailOf,
      closesInSeconds: isClosing ? Math.ceil((readingMs - this.#idleMs) / 1000) : null,
    };
  }
}
