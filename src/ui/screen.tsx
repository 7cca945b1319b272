import { Writable } from "node:stream";
import chalk from "chalk";
import { render } from "ink";
import type { Snapshot } from "../model/snapshot.ts";
import type { Store } from "../model/store.ts";
import { clipboardCopy } from "../report/escapes.ts";
import type { Clock } from "../time/clock.ts";
import { Notifier } from "../time/notifier.ts";
import { App } from "./App.tsx";
import { Navigation } from "./state/navigation.ts";
import { openInBrowser } from "./terminal/browser.ts";
import { copyThroughTmux } from "./terminal/clipboard.ts";
import { Terminal } from "./terminal/terminal.ts";
import { titleMaker } from "./terminal/title.ts";

/**
 * A snapshot costs time in proportion to its rows, so updates are spaced by this rate: a screen of 5,000 rows is
 * updated once a second. Keys are never delayed.
 */
const rowsPerMs = 5;
const longestSpacingMs = 1000;

export interface ScreenOptions {
  readonly clock: Clock;
  readonly colour: boolean;
  readonly encode: (text: string) => string;
  readonly opensLog: boolean;
  /** Whether the screen stays open after the verdict. */
  readonly stays: boolean;
  readonly takesMouse: boolean;
  /** Whether standard input can be read for keys, which it can when no log is piped into it. */
  readonly stdinIsFree: boolean;
  readonly onQuit: () => void;
  readonly onCrash: (error: unknown) => void;
}

export interface Screen {
  /**
   * Whether the user has opened a page or lately pressed a key, in which case the verdict must not close the screen.
   */
  isReading(): boolean;
  /** Leaves the terminal as it was found. */
  close(): void;
}

export function openScreen(store: Store, options: ScreenOptions): Screen {
  const { colour, encode, takesMouse } = options;
  // Ink styles its text with chalk, which would guess from the environment. `FORCE_COLOR` beside `NO_COLOR` makes Node
  // print a warning into the screen.
  chalk.level = 1;
  const titleOf = titleMaker();
  const showTitle = (): void => terminal.setTitle(encode(titleOf(store.snapshot())));
  const pacer = new Notifier(options.clock, showTitle, () => spacingOf(store.snapshot()));
  const terminal = new Terminal(options.stdinIsFree, takesMouse, () => {
    Object.assign(frames, terminal.size).emit("resize");
    navigation.resize(terminal.size);
  });
  const navigation = new Navigation(
    store,
    { ...options, size: terminal.size },
    {
      quit: options.onQuit,
      browse: (url) => openInBrowser(url, process.env),
      redraw: () => terminal.redraw(),
      setMouse: (isOn) => terminal.setMouse(isOn),
      copy(text) {
        terminal.write(clipboardCopy(text, process.env));
        return copyThroughTmux(text, process.env);
      },
      // In raw mode, Ctrl-C and Ctrl-Z raise no signal. Ctrl-Z must stop the whole pipeline, or the shell would not get
      // its prompt back.
      interrupt: () => process.kill(process.pid, "SIGINT"),
      suspend: () => process.kill(0, "SIGTSTP"),
    },
  );

  // In debug mode Ink hands over each frame whole and plain, and leaves the terminal alone.
  let latestFrame = "";
  const frames = new Writable({
    decodeStrings: false,
    write(frame: string, _encoding, done) {
      latestFrame = frame;
      // A pane that has measured itself is drawn again at once, and only that frame is worth showing.
      queueMicrotask(() => frame === latestFrame && terminal.draw(encode(frame)));
      done();
    },
  });
  const unsubscribe = store.subscribe(pacer.request);
  pacer.subscribe(navigation.follow);
  showTitle();
  const ink = render(<App navigation={navigation} colour={colour} takesKeys={terminal.keyboard !== null} />, {
    stdout: Object.assign(frames, terminal.size) as unknown as NodeJS.WriteStream,
    stdin: terminal.keyboard ?? undefined,
    debug: true,
    patchConsole: false,
    exitOnCtrlC: false,
  });
  ink.waitUntilExit().catch(options.onCrash);

  return {
    isReading: () => navigation.isReading,
    close() {
      unsubscribe();
      pacer.stop();
      terminal.close();
      navigation.close();
      ink.unmount();
    },
  };
}

function spacingOf({ builds, projects }: Snapshot): number {
  const rows = projects.reduce((sum, project) => sum + project.rows.length, 0);
  return Math.min(longestSpacingMs, Math.max(rows, builds.length) / rowsPerMs);
}
