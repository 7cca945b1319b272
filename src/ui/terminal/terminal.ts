import { openSync } from "node:fs";
import { ReadStream } from "node:tty";
import { diffFrames } from "./row-diff.ts";

// The alternate screen, no cursor, no wrapping at the edge (a terminal may disagree about a width), and the title saved.
const enterSequence = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[22;2t";
const leaveSequence = "\x1b[m\x1b[23;2t\x1b[?7h\x1b[?25h\x1b[?1049l";
const clearSequence = "\x1b[H\x1b[2J";

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** The real terminal while the screen is up. Ink's own writer would erase the scrollback of a full-height frame. */
export class Terminal {
  /** `null` without a controlling terminal. */
  readonly keyboard: ReadStream | null;
  readonly #onResize: () => void;
  #shown: readonly string[] = [];
  #frame: readonly string[] = [];
  #title = "";
  #isEntered = false;

  constructor(stdinIsFree: boolean, onResize: () => void) {
    this.keyboard = stdinIsFree && process.stdin.isTTY ? process.stdin : openKeyboard();
    // A terminal that has hung up fails every read, and SIGHUP ends the watch.
    this.keyboard?.on("error", () => {});
    this.#onResize = onResize;
    process.stdout.on("resize", this.#redraw);
    process.on("SIGTSTP", this.#suspend).on("exit", this.#leave);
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

  write(text: string): void {
    if (this.#isEntered && text !== "") process.stdout.write(text);
  }

  close(): void {
    process.stdout.off("resize", this.#redraw);
    process.off("SIGTSTP", this.#suspend).off("exit", this.#leave);
    this.#leave();
  }

  #enter(): void {
    this.keyboard?.setRawMode(true);
    this.#isEntered = true;
    this.write(enterSequence + clearSequence);
  }

  readonly #leave = (): void => {
    this.write(leaveSequence);
    this.#isEntered = false;
    this.keyboard?.setRawMode(false);
  };

  readonly #redraw = (): void => {
    this.write(clearSequence);
    this.#shown = [];
    this.#onResize();
    this.draw(this.#frame.join("\n"));
  };

  /** With the handler gone the signal stops the process right there, and the next line runs after `fg`. */
  readonly #suspend = (): void => {
    this.#leave();
    process.off("SIGTSTP", this.#suspend);
    process.kill(process.pid, "SIGTSTP");
    process.on("SIGTSTP", this.#suspend);
    this.#enter();
    this.#title = "";
    this.#redraw();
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
