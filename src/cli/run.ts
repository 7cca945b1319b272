import { setTimeout as sleep } from "node:timers/promises";
import { exitCodeOf } from "../model/exit-code.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Reporter } from "../report/reporter.ts";
import type { Screen } from "../ui/screen.tsx";
import { openTargets } from "../watch/open-targets.ts";
import type { Session } from "../watch/session.ts";
import { type Ending, EndingLatch, forcedExitCode, isFinished } from "./ending.ts";
import type { Abilities } from "./environment.ts";
import { keepHeapSmall } from "./heap.ts";
import { Hooks } from "./hooks.ts";
import { Messages } from "./messages.ts";
import { createSession, targetSetupOf } from "./open-session.ts";
import { type Options, wantsScreen } from "./options.ts";
import { Output } from "./output.ts";
import { reporterFor } from "./reporters.ts";

/** A small finished log is read within this, and then needs no screen at all. */
const screenDelayMs = 30;
/** After a signal or a timeout, a reader that does not read is not waited for longer. */
const lastWordsMs = 1000;
const longestTimerMs = 2 ** 31 - 2;

/** One watch, from its targets to its exit code. */
export class Run {
  readonly #targets: readonly string[];
  readonly #options: Options;
  readonly #abilities: Abilities;
  readonly #reporter: Reporter;
  readonly #messages: Messages;
  readonly #hooks: Hooks;
  readonly #latch = new EndingLatch();
  readonly #stdout = new Output(process.stdout, () => this.#latch.end({ kind: "output-closed" }));
  #screen: Screen | null = null;

  constructor(targets: readonly string[], options: Options, abilities: Abilities) {
    this.#targets = targets;
    this.#options = options;
    this.#abilities = abilities;
    this.#reporter = reporterFor(options.format, targets, abilities);
    this.#messages = new Messages(abilities.encode);
    this.#hooks = new Hooks(options, abilities.encode, (text) => this.#messages.relay(text));
  }

  async run(): Promise<number> {
    const latch = this.#latch;
    const ended = latch.next();
    latch.listenToProcess();
    const session = await createSession(this.#options, (text) => this.#echo(text), latch.crash);
    const timeoutMs = (this.#options.timeout ?? Number.POSITIVE_INFINITY) * 1000;
    const deadline = Date.now() + timeoutMs;
    session.subscribe(() => this.#update(session.snapshot(), deadline));
    setTimeout(session.context.changed, Math.min(timeoutMs, longestTimerMs) + 1);
    this.#start(session).catch(latch.crash);

    await ended;
    this.#screen?.close();
    const snapshot = session.stop();
    // A signal still ends the wait for a blocked reader or a slow hook.
    await Promise.race([latch.next(), this.#finish(snapshot, latch.ending)]);
    if (latch.ending?.kind === "signalled") await this.#hooks.stop(latch.ending.signal);
    return forcedExitCode(latch.ending) ?? exitCodeOf(snapshot, latch.ending?.kind === "timed-out");
  }

  async #start(session: Session): Promise<void> {
    await openTargets(this.#targets, targetSetupOf(this.#options), session);
    if (wantsScreen(this.#options)) await this.#openScreen(session);
    if (this.#options.format !== "line") await keepHeapSmall();
  }

  async #openScreen(session: Session): Promise<void> {
    const latch = this.#latch;
    await sleep(screenDelayMs);
    if (latch.ending) return;

    // Ink and chalk read these once, as they load. With `CI` set Ink draws nothing, and with `DEV` it loads devtools.
    for (const name of ["CI", "CONTINUOUS_INTEGRATION", "DEV"]) delete process.env[name];
    process.env.FORCE_COLOR = "1";
    const { openScreen } = await import("../ui/screen.tsx");
    if (latch.ending) return;
    this.#messages.hold();
    this.#screen = openScreen(session, {
      ...this.#abilities,
      opensLog: this.#options.log,
      stdinIsFree: !this.#targets.includes("-"),
      onQuit: () => latch.end({ kind: "quit" }),
      onLeaveLog: session.context.changed,
      onCrash: latch.crash,
    });
  }

  #update(snapshot: Snapshot, deadline: number): void {
    if (this.#latch.ending) return;
    const { once, stay, log, format } = this.#options;
    const finished = isFinished(snapshot, this.#options);
    const isScreenWanted = stay || (this.#screen ? this.#screen.isReadingLog() : log);
    const staysOpen = format === "tui" && isScreenWanted && snapshot.builds.length > 0;
    if ((finished && !staysOpen) || snapshot.now >= deadline) {
      this.#latch.end({ kind: finished ? "finished" : "timed-out" });
      return;
    }
    if (!once && !this.#stdout.isBlocked) this.#stdout.write(this.#reporter.update(snapshot));
    if (format !== "tui") for (const error of snapshot.errors) this.#messages.say(error);
    this.#hooks.update(snapshot);
  }

  async #echo(text: string): Promise<void> {
    if (!this.#latch.ending) await this.#stdout.write(this.#abilities.encode(text));
  }

  async #finish(snapshot: Snapshot, ending: Ending | null): Promise<void> {
    const messages = this.#messages;
    if (ending?.kind === "output-closed") return;
    if (ending?.kind === "crashed") {
      const { message = String(ending.error), stack } = Object(ending.error) as Partial<Error>;
      messages.say(`internal error: ${message.replace(/\.$/, "")}. Please report it, with COPR_WATCH_DEBUG=1 set.`);
      if (process.env.COPR_WATCH_DEBUG) messages.relay(`${stack}\n`);
      return messages.release();
    }
    const report = this.#stdout.write(this.#reporter.finish(snapshot));
    for (const error of snapshot.errors) messages.say(error);
    if (ending?.kind === "timed-out") messages.say("--timeout ran out.");
    messages.release();
    if (ending?.kind !== "signalled") await this.#hooks.finish(snapshot);
    const written = Promise.all([report, messages.release()]);
    const isPatient = ending?.kind === "finished" || ending?.kind === "quit";
    await (isPatient ? written : Promise.race([written, sleep(lastWordsMs)]));
    // A failed write reports its error just after its callback.
    await new Promise(setImmediate);
  }
}
