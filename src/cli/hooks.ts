import { writeFileSync } from "node:fs";
import type { Snapshot } from "../model/snapshot.ts";
import { notification } from "../report/escapes.ts";
import { Milestones } from "../report/milestones.ts";
import type { Options } from "./options.ts";

/** `--notify` and `--on-done`. */
export class Hooks {
  readonly #options: Options;
  readonly #encode: (text: string) => string;
  readonly #tell: (text: string) => void;
  /** As the user had it, before the screen's libraries are given their own. */
  readonly #env = { ...process.env };
  readonly #milestones = new Milestones();
  readonly #running = new Set<Promise<void>>();

  constructor(options: Options, encode: (text: string) => string, tell: (text: string) => void) {
    this.#options = options;
    this.#encode = encode;
    this.#tell = tell;
  }

  update(snapshot: Snapshot, isLast = false): void {
    const { notify, onDone } = this.#options;
    if (!notify && !onDone) return;
    for (const { kind, build, message } of this.#milestones.take(snapshot, isLast)) {
      if (notify) writeToTerminal(notification(this.#encode(message), this.#env));
      if (!onDone || kind !== "finished") continue;
      const run = import("./on-done.ts")
        .then(({ runOnDone }) => runOnDone(onDone, build, this.#env, this.#options.format === "tui" && !isLast))
        .then(this.#tell)
        .finally(() => this.#running.delete(run));
      this.#running.add(run);
    }
  }

  async finish(snapshot: Snapshot): Promise<void> {
    this.update(snapshot, true);
    await Promise.all(this.#running);
  }
}

/** Never to standard output as such, which may be a pipe or a job log. */
function writeToTerminal(text: string): void {
  const stream = [process.stdout, process.stderr].find(({ isTTY }) => isTTY);
  try {
    if (stream) stream.write(text);
    else writeFileSync("/dev/tty", text, { flag: "r+" });
  } catch {
    // There is no terminal, and so nobody to notify.
  }
}
