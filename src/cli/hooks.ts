import { writeFileSync } from "node:fs";
import type { Snapshot } from "../model/snapshot.ts";
import { notification } from "../report/escapes.ts";
import { Milestones, messagesOf } from "../report/milestones.ts";
import { endProcesses } from "./hook-processes.ts";
import { type OnDoneRun, runOnDone } from "./on-done.ts";
import type { Options } from "./options.ts";

/** The limit on `--on-done` commands that run together, since a project can finish hundreds of builds at once. */
const maxRunning = 4;

/** Carries out `--notify` and `--on-done`. */
export class Hooks {
  readonly #options: Options;
  readonly #encode: (text: string) => string;
  readonly #tellUser: (text: string) => void;
  /** The environment as the user had it, copied before variables such as `CI` are removed for Ink. */
  readonly #env = { ...process.env };
  readonly #milestones = new Milestones();
  readonly #queue: (() => OnDoneRun)[] = [];
  readonly #running = new Map<OnDoneRun, Promise<void>>();
  #isStopped = false;

  constructor(options: Options, encode: (text: string) => string, tellUser: (text: string) => void) {
    this.#options = options;
    this.#encode = encode;
    this.#tellUser = tellUser;
  }

  update(snapshot: Snapshot, isLast = false): void {
    const { notify, onDone } = this.#options;
    if (!notify && !onDone) return;
    const milestones = this.#milestones.take(snapshot, isLast);
    for (const message of notify ? messagesOf(milestones) : []) {
      writeToTerminal(notification(this.#encode(message), this.#env));
    }
    for (const { kind, build } of milestones) {
      if (!onDone || kind !== "finished") continue;
      const capture = this.#options.format === "tui" && !isLast;
      this.#queue.push(() => runOnDone(onDone, build, this.#env, capture));
    }
    this.#startQueued();
  }

  /** Resolves when every command has had its turn and ended. */
  async finish(snapshot: Snapshot): Promise<void> {
    this.update(snapshot, true);
    while (this.#running.size > 0) await Promise.all(this.#running.values());
  }

  /** Ends the running commands with all that they started, and runs no other. Await it before the process exits. */
  async stop(signal: NodeJS.Signals): Promise<void> {
    this.#isStopped = true;
    const processes = [...this.#running.keys()].flatMap((run) => run.process ?? []);
    if (processes.length > 0) await endProcesses(processes, signal);
  }

  #startQueued(): void {
    if (this.#isStopped) return;
    for (const start of this.#queue.splice(0, maxRunning - this.#running.size)) {
      const run = start();
      const reported = run.outcome.then((text) => {
        this.#running.delete(run);
        if (!this.#isStopped) this.#tellUser(text);
        this.#startQueued();
      });
      this.#running.set(run, reported);
    }
  }
}

/** Writes only to a terminal. Standard output is used only if it is one, since it may be a pipe or a job log. */
function writeToTerminal(text: string): void {
  const stream = [process.stdout, process.stderr].find(({ isTTY }) => isTTY);
  try {
    if (stream) stream.write(text);
    else writeFileSync("/dev/tty", text, { flag: "r+" });
  } catch {
    // There is no terminal, and so nobody to notify.
  }
}
