import { openSync } from "node:fs";
import { ReadStream } from "node:tty";
import { isInBackground } from "./foreground.ts";
import { diffFrames } from "./row-diff.ts";

// Entering turns on the alternate screen and bracketed pastes. It turns off the cursor, and also wrapping at the edge,
// as a terminal may disagree about a character's width.
const enterSequence = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const leaveSequence = "\x1b[m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
const [saveTitle, restoreTitle] = ["\x1b[22;2t", "\x1b[23;2t"];
// Mouse mode reports the buttons and the wheel, in the form that works past column 223.
const [mouseOn, mouseOff] = ["\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"];
const clearSequence = "\x1b[H\x1b[2J";

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/**
 * Controls the real terminal while the screen is up. Ink's own writer is not used, as it would erase the scrollback
 * when a frame has the full height.
 */
export class Terminal {
  /** The stream that keys come from, or `null` without a controlling terminal. */
  readonly keyboard: ReadStream | null;
  readonly #onResize: () => void;
  #shown: readonly string[] = [];
  #frame: readonly string[] = [];
  #title = "";
  #takesMouse: boolean;
  /**
   * When `suspended`, the terminal has been restored in good order. When `stopped`, it has been lost to the shell by a
   * signal that cannot be caught.
   */
  #state: "entered" | "suspended" | "stopped" | "closed" = "suspended";

  constructor(stdinIsFree: boolean, takesMouse: boolean, onResize: () => void) {
    this.keyboard = stdinIsFree && process.stdin.isTTY ? process.stdin : openKeyboard();
    // A terminal that has hung up fails every read, and SIGHUP ends the watch.
    this.keyboard?.on("error", () => {});
    this.#takesMouse = takesMouse && this.keyboard !== null;
    this.#onResize = onResize;
    process.stdout.on("resize", this.redraw);
    process.on("SIGTSTP", this.#suspend).on("SIGCONT", this.#continue).on("exit", this.#leave);
    this.#enter();
  }

  get size(): Size {
    return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
  }

  draw(frame: string): void {
    this.#frame = frame.split("\n").slice(0, this.size.rows);
    this.write(diffFrames(this.#shown, this.#frame));
    this.#shown = this.#frame;
  }

  setTitle(title: string): void {
    if (title !== this.#title) this.write(`\x1b]2;${title}\x07`);
    this.#title = title;
  }

  setMouse(takesMouse: boolean): void {
    this.#takesMouse = takesMouse;
    this.write(takesMouse ? mouseOn : mouseOff);
  }

  write(text: string): void {
    if (this.#state === "entered" && text !== "") process.stdout.write(text);
  }

  close(): void {
    process.stdout.off("resize", this.redraw);
    process.off("SIGTSTP", this.#suspend).off("SIGCONT", this.#continue).off("exit", this.#leave);
    this.#leave();
    this.#state = "closed";
  }

  #enter(): void {
    // Node skips a mode that it believes is set, and cannot know that a shell has had the terminal since.
    this.keyboard?.setRawMode(false).setRawMode(true);
    const title = this.#state === "suspended" ? saveTitle : "";
    this.#state = "entered";
    this.write(title + enterSequence + (this.#takesMouse ? mouseOn : "") + clearSequence);
  }

  readonly #leave = (): void => {
    if (this.#state === "suspended") return;
    process.stdout.write((this.#takesMouse ? mouseOff : "") + leaveSequence + restoreTitle);
    this.#state = "suspended";
    if (!isInBackground()) this.keyboard?.setRawMode(false);
  };

  readonly redraw = (): void => {
    this.write(clearSequence);
    this.#shown = [];
    this.#onResize();
    this.draw(this.#frame.join("\n"));
  };

  /**
   * Handles SIGTSTP by raising it again with no handler, which stops the process right there. Without job control, the
   * raised signal does nothing.
   */
  readonly #suspend = (): void => {
    this.#leave();
    process.off("SIGTSTP", this.#suspend);
    process.kill(process.pid, "SIGTSTP");
    process.on("SIGTSTP", this.#suspend);
    if (!isInBackground()) this.#continue();
  };

  /**
   * Handles SIGCONT. Resuming is deferred because `kill %1` continues a job only so that it can end, and that signal
   * must be handled first.
   */
  readonly #continue = (): void => {
    if (this.#state === "entered") this.#state = "stopped";
    setImmediate(this.#resume);
  };

  readonly #resume = (): void => {
    if (this.#state === "closed" || this.#state === "entered") return;
    if (isInBackground()) {
      // After `bg`, the job stops itself. The kernel would otherwise stop it in the midst of setting a mode, where no
      // other signal could be handled.
      this.#leave();
      process.kill(process.pid, "SIGTTOU");
      return;
    }
    this.#enter();
    this.#title = "";
    this.redraw();
    // A resize while stopped went to the shell, and this makes Node look at the size again.
    process.kill(process.pid, "SIGWINCH");
  };
}

function openKeyboard(): ReadStream | null {
  try {
    return new ReadStream(openSync("/dev/tty", "r"));
  } catch {
    return null;
  }
}
