import type { Snapshot } from "../model/snapshot.ts";
import type { Store } from "../model/store.ts";
import type { LogRole } from "../model/vocabulary.ts";
import { placeOf } from "../report/causes.ts";
import { type DashboardEntry, orderChroots } from "./dashboard-order.ts";
import { movementOf } from "./keys.ts";
import { listRowsOf, windowAround } from "./layout.ts";
import type { Size } from "./terminal.ts";
import { Viewer } from "./viewer.ts";

const quitQuestion = "Quit and stop the build? (y/n)";

/** What keys can do outside the screen. */
export interface Actions {
  quit(): void;
  interrupt(): void;
  suspend(): void;
  leaveLog(): void;
  copy(text: string): void;
}

/** Everything that the components draw. */
export interface View {
  readonly size: Size;
  readonly snapshot: Snapshot;
  readonly entries: readonly DashboardEntry[];
  readonly selected: number;
  readonly page: "dashboard" | "chroot" | "log" | "help";
  readonly viewer: Viewer | null;
  /** The selected chroot's latest log lines, on its own page. */
  readonly tail: readonly string[];
  /** The answer to the last key, until the next. */
  readonly notice: string | null;
}

/** Where the user is, and where each key takes them. It lives outside React, so keys that arrive together act in order. */
export class Navigation {
  readonly #store: Store;
  readonly #actions: Actions;
  readonly #listeners = new Set<() => void>();
  readonly #unsubscribe: () => void;
  #size: Size;
  /** Until the user chooses, the top row is selected, whichever chroot that is. */
  #selectedKey: string | null = null;
  #showsDetails = false;
  #showsHelp = false;
  #viewer: Viewer | null = null;
  #awaitsLog: boolean;
  #notice: string | null = null;
  #view: View;

  constructor(store: Store, size: Size, opensLog: boolean, actions: Actions) {
    this.#store = store;
    this.#size = size;
    this.#awaitsLog = opensLog;
    this.#actions = actions;
    this.#view = this.#describe();
    this.#unsubscribe = store.subscribe(this.#refresh);
    this.#refresh();
  }

  readonly view = (): View => this.#view;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  get isReadingLog(): boolean {
    return this.#viewer !== null || this.#awaitsLog;
  }

  resize(size: Size): void {
    this.#size = size;
    this.#viewer?.resize(size);
    this.#refresh();
  }

  press(key: string): void {
    const isAsked = this.#notice === quitQuestion;
    this.#notice = null;
    if (key === "esc") this.#awaitsLog = false;
    if (key === "ctrl-c") this.#actions.interrupt();
    else if (key === "ctrl-z") this.#actions.suspend();
    else if (this.#viewer?.isTyping) this.#viewer.press(key);
    else if (isAsked) this.#answerQuit(key);
    else if (key === "q") this.#quit();
    else if (key === "?" || this.#showsHelp) this.#showsHelp = !this.#showsHelp;
    else if (key === "y") this.#copyCause();
    else if (this.#viewer) this.#pressInLog(key, this.#viewer);
    else this.#pressInOverview(key);
    this.#refresh();
  }

  close(): void {
    this.#unsubscribe();
    this.#viewer?.close();
  }

  get #entry(): DashboardEntry | undefined {
    return this.#view.entries[this.#view.selected];
  }

  #quit(): void {
    // The help page has no room for a question.
    this.#showsHelp = false;
    if (this.#view.snapshot.hasPipedBuild) this.#notice = quitQuestion;
    else this.#actions.quit();
  }

  #answerQuit(key: string): void {
    if (["y", "Y", "q"].includes(key)) this.#actions.quit();
  }

  #pressInOverview(key: string): void {
    const { entries, selected } = this.#view;
    const movement = movementOf(key, listRowsOf(this.#size, this.#view.snapshot));
    if (movement !== undefined) {
      this.#selectedKey = entries[Math.max(0, Math.min(entries.length - 1, selected + movement))]?.chroot.key ?? null;
    } else if (key === "enter" || key === "esc") {
      this.#showsDetails = key === "enter";
      this.#selectedKey = this.#entry?.chroot.key ?? null;
    } else if (key === "e" && !this.#entry?.chroot.failure) {
      const failed = entries.find(({ chroot }) => chroot.failure && this.#view.page === "dashboard");
      if (failed) this.#openLog(failed);
      else this.#notice = "Nothing has failed here.";
    } else if (key === "l" || key === "e" || key === "tab") {
      if (!this.#entry || !this.#openLog(this.#entry)) this.#notice = "There is no log to show.";
    }
  }

  #pressInLog(key: string, viewer: Viewer): void {
    const entry = this.#entry;
    const causeLog = entry?.chroot.failure?.logRole;
    if (key === "esc" || key === "l") {
      viewer.close();
      this.#viewer = null;
      this.#actions.leaveLog();
    } else if (entry && (key === "tab" || (key === "e" && causeLog && causeLog !== viewer.role))) {
      const other = this.#store.logsOf(entry.chroot.key).find((role) => role !== viewer.role);
      if (!other || !this.#openLog(entry, other)) this.#notice = "This chroot has no other log.";
    } else {
      viewer.press(key);
    }
  }

  #openLog({ chroot }: DashboardEntry, wanted?: LogRole): boolean {
    const available = this.#store.logsOf(chroot.key);
    const hasBuilt = chroot.phases.length === 0 || chroot.phases.some(({ name }) => name === "building");
    const fitting = chroot.failure?.logRole ?? (hasBuilt ? "builder" : "backend");
    const role = wanted ?? (available.includes(fitting) ? fitting : available[0]);
    const pages = role && this.#store.openLog(chroot.key, role);
    if (!role || !pages) return false;
    this.#viewer?.close();
    this.#awaitsLog = false;
    this.#selectedKey = chroot.key;
    const knownCause = (): number | null => {
      const failure = this.#entry?.chroot.failure;
      return failure?.logRole === role ? failure.line : null;
    };
    this.#viewer = new Viewer(pages, role, this.#size, knownCause, this.#refresh);
    return true;
  }

  #copyCause(): void {
    const entry = this.#entry;
    const failure = entry?.chroot.failure;
    if (!entry || !failure) {
      this.#notice = "There is no cause to copy.";
      return;
    }
    const link = placeOf(failure) ?? entry.build.url;
    this.#actions.copy([failure.summary, link].filter(Boolean).join("\n"));
    this.#notice = "Copied the cause and its link.";
  }

  readonly #refresh = (): void => {
    if (this.#notice === quitQuestion && !this.#store.snapshot().hasPipedBuild) this.#notice = null;
    this.#view = this.#describe();
    const { snapshot } = this.#view;
    const entry = this.#entry;
    // `--log` waits until it is known which log holds the cause, unless a long read is what holds that up.
    if (this.#awaitsLog && entry && (snapshot.isReady || entry.chroot.readingShare !== null)) {
      this.#awaitsLog = !this.#openLog(entry) && !snapshot.isDone;
      this.#view = this.#describe();
    }
    this.#viewer?.settle();
    const { entries, selected, page } = this.#view;
    const { first, count } = windowAround(
      selected,
      entries.length,
      page === "dashboard" ? listRowsOf(this.#size, snapshot) : 1,
    );
    this.#store.setOnScreen(entries.slice(first, first + count).map(({ chroot }) => chroot.key));
    for (const listener of this.#listeners) listener();
  };

  #describe(): View {
    const snapshot = this.#store.snapshot();
    const entries = orderChroots(snapshot, listRowsOf(this.#size, snapshot));
    const selected = Math.max(
      0,
      entries.findIndex(({ chroot }) => chroot.key === this.#selectedKey),
    );
    const key = entries[selected]?.chroot.key;
    const isAlone = entries.length === 1 && snapshot.errors.length === 0 && snapshot.awaited.length === 0;
    const overview = key !== undefined && (this.#showsDetails || isAlone) ? "chroot" : "dashboard";
    const page = this.#showsHelp ? "help" : this.#viewer ? "log" : overview;
    const tail = page === "chroot" && key !== undefined ? this.#store.tail(key, this.#size.rows) : [];
    return { size: this.#size, snapshot, entries, selected, page, viewer: this.#viewer, tail, notice: this.#notice };
  }
}
