import { Writable } from "node:stream";
import { render } from "ink";
import type { Store } from "../model/store.ts";
import { clipboardCopy } from "../report/escapes.ts";
import { formatStatusLine } from "../report/status-line.ts";
import { App } from "./components/App.tsx";
import { Navigation } from "./navigation.ts";
import { Terminal } from "./terminal.ts";

export interface ScreenOptions {
  readonly colour: boolean;
  readonly encode: (text: string) => string;
  readonly opensLog: boolean;
  /** Standard input carries no log, so it can carry keys. */
  readonly stdinIsFree: boolean;
  readonly onQuit: () => void;
  readonly onLeaveLog: () => void;
  readonly onCrash: (error: unknown) => void;
}

export interface Screen {
  isReadingLog(): boolean;
  /** Leaves the terminal as it was found. */
  close(): void;
}

export function openScreen(store: Store, options: ScreenOptions): Screen {
  const { colour, encode } = options;
  const terminal = new Terminal(options.stdinIsFree, () => {
    Object.assign(frames, terminal.size).emit("resize");
    navigation.resize(terminal.size);
  });
  const navigation = new Navigation(store, terminal.size, options.opensLog, {
    quit: options.onQuit,
    leaveLog: options.onLeaveLog,
    copy: (text) => terminal.write(clipboardCopy(text, process.env)),
    // In raw mode these keys raise no signal. Ctrl-Z is for the whole pipeline, or the shell would not get its prompt back.
    interrupt: () => process.kill(process.pid, "SIGINT"),
    suspend: () => process.kill(0, "SIGTSTP"),
  });

  // In debug mode Ink hands over each frame whole and plain, and leaves the terminal alone.
  const frames = new Writable({
    decodeStrings: false,
    write(frame: string, _encoding, done) {
      terminal.draw(encode(frame));
      terminal.setTitle(encode(formatStatusLine(store.snapshot(), "copr-watch")));
      done();
    },
  });
  const ink = render(<App navigation={navigation} colour={colour} takesKeys={terminal.keyboard !== null} />, {
    stdout: Object.assign(frames, terminal.size) as unknown as NodeJS.WriteStream,
    stdin: terminal.keyboard ?? undefined,
    debug: true,
    patchConsole: false,
    exitOnCtrlC: false,
  });
  ink.waitUntilExit().catch(options.onCrash);

  return {
    isReadingLog: () => navigation.isReadingLog,
    close() {
      terminal.close();
      navigation.close();
      ink.unmount();
    },
  };
}
