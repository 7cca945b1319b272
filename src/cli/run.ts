import { setTimeout as sleep } from "node:timers/promises";
import { exitCodeOf } from "../model/exit-code.ts";
import { allChroots, type Snapshot } from "../model/snapshot.ts";
import { Http } from "../net/http.ts";
import type { Reporter } from "../report/reporter.ts";
import { labeller } from "../report/rows.ts";
import { oneLine } from "../text/sanitize.ts";
import type { Screen } from "../ui/screen.tsx";
import { compileGlobs, Filters } from "../watch/filters.ts";
import { openTargets } from "../watch/open-targets.ts";
import { Session } from "../watch/session.ts";
import { demoMs } from "./demo.ts";
import { type Ending, forcedExitCode, isFinished } from "./ending.ts";
import type { Abilities } from "./environment.ts";
import { Hooks } from "./hooks.ts";
import type { Options } from "./options.ts";
import { Output } from "./output.ts";
import { defaultReplaySpeed, version } from "./program.ts";
import { reporterFor } from "./reporters.ts";

/** A small finished log is read within this, and then needs no screen at all. */
const screenDelayMs = 30;
/** After a signal or a timeout, a reader that does not read is not waited for longer. */
const lastWordsMs = 1000;

/** One watch, from its targets to its exit code. */
export class Run {
  readonly #targets: readonly string[];
  readonly #options: Options;
  readonly #abilities: Abilities;
  readonly #reporter: Reporter;
  readonly #hooks: Hooks;
  readonly #stdout = new Output(process.stdout, () => this.#end({ kind: "output-closed" }));
  readonly #stderr = new Output(process.stderr, () => {});
  readonly #toldErrors = new Set<string>();
  #screen: Screen | null = null;
  /** Messages that wait for the screen to go. */
  #heldMessages = "";
  #ending: Ending | null = null;
  #onEnding = (): void => {};

  constructor(targets: readonly string[], options: Options, abilities: Abilities) {
    this.#targets = targets;
    this.#options = options;
    this.#abilities = abilities;
    this.#reporter = reporterFor(options.format, targets, abilities);
    this.#hooks = new Hooks(options, abilities.encode, (text) => this.#tell(text));
  }

  async run(): Promise<number> {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const) {
      process.on(signal, () => this.#end({ kind: "signalled", signal }));
    }
    process.on("uncaughtException", this.#crash);
    const session = await this.#createSession();
    const deadline = Date.now() + (this.#options.timeout ?? Number.POSITIVE_INFINITY) * 1000;
    session.subscribe(() => this.#update(session.snapshot(), deadline));
    if (deadline - Date.now() < 2 ** 31) setTimeout(session.context.changed, deadline - Date.now() + 1);
    this.#start(session).catch(this.#crash);

    await this.#nextEnding();
    this.#screen?.close();
    this.#screen = null;
    const snapshot = session.stop();
    // A signal still ends the wait for a blocked reader or a slow hook.
    await Promise.race([this.#finish(snapshot), this.#interruption()]);
    const ending = this.#ending ?? { kind: "finished" };
    return forcedExitCode(ending) ?? exitCodeOf(snapshot, ending.kind === "timed-out");
  }

  async #createSession(): Promise<Session> {
    const { format, once, stay, wait, interval, log, demo, replay, ...options } = this.#options;
    const filters = new Filters(
      await compileGlobs(options.chroot),
      options.package,
      await compileGlobs(options.allowFail),
    );
    const session: Session = new Session({
      options: {
        once,
        stay,
        wait,
        intervalMs: interval && interval * 1000,
        glance: format === "line",
        keepPipes: this.#wantsScreen(),
        onBuilderLines:
          log && format === "plain" ? (key, lines) => this.#echo(session.snapshot(), key, lines) : undefined,
      },
      filters,
      http: new Http(`copr-watch/${version}`),
      label: demo ? "demo" : replay ? "replay" : null,
      crash: this.#crash,
    });
    return session;
  }

  #wantsScreen(): boolean {
    const { format, once, log, stay } = this.#options;
    return format === "tui" && (!once || log || stay);
  }

  async #start(session: Session): Promise<void> {
    const { coprUrl, speed, demo, replay, log } = this.#options;
    const replaySpeed = (durationMs: number): number => speed ?? (demo ? durationMs / demoMs : defaultReplaySpeed);
    const setup = {
      stdin: () => process.stdin,
      instance: coprUrl,
      replaySpeed: demo || replay ? replaySpeed : undefined,
    };
    await openTargets(this.#targets, setup, session);
    if (!this.#wantsScreen()) return;

    await sleep(screenDelayMs);
    if (this.#ending) return;
    // Ink and chalk read these once, as they load. With `CI` set Ink draws nothing, and with `DEV` it loads devtools.
    for (const name of ["CI", "CONTINUOUS_INTEGRATION", "DEV"]) delete process.env[name];
    process.env.FORCE_COLOR = "1";
    const { openScreen } = await import("../ui/screen.tsx");
    if (this.#ending) return;
    this.#screen = openScreen(session, {
      ...this.#abilities,
      opensLog: log,
      stdinIsFree: !this.#targets.includes("-"),
      onQuit: () => this.#end({ kind: "quit" }),
      onLeaveLog: session.context.changed,
      onCrash: this.#crash,
    });
  }

  #update(snapshot: Snapshot, deadline: number): void {
    if (this.#ending) return;
    const { once, stay, log, format } = this.#options;
    const finished = isFinished(snapshot, this.#options);
    const isWanted = stay || (this.#screen ? this.#screen.isReadingLog() : log);
    const staysOpen = format === "tui" && isWanted && snapshot.builds.length > 0;
    if (finished && !staysOpen) this.#end({ kind: "finished" });
    else if (snapshot.now >= deadline) this.#end({ kind: finished ? "finished" : "timed-out" });
    else {
      if (!once && !this.#stdout.isBlocked) this.#stdout.write(this.#reporter.update(snapshot));
      if (format !== "tui") this.#tellErrors(snapshot);
      this.#hooks.update(snapshot);
    }
  }

  #echo(snapshot: Snapshot, key: string, lines: readonly string[]): Promise<void> {
    if (this.#ending) return Promise.resolve();
    const chroots = allChroots(snapshot);
    const entry = chroots.length > 1 ? chroots.find(({ chroot }) => chroot.key === key) : undefined;
    const prefix = entry ? `${labeller(chroots)(entry)} | ` : "";
    return this.#stdout.write(this.#abilities.encode(lines.map((line) => `${prefix}${line}\n`).join("")));
  }

  async #finish(snapshot: Snapshot): Promise<void> {
    const ending = this.#ending;
    if (ending?.kind === "output-closed") return;
    if (ending?.kind === "crashed") {
      const message = ending.error instanceof Error ? ending.error.message : String(ending.error);
      return this.#stderr.write(`copr-watch: internal error: ${oneLine(message)}. Please report it.\n`);
    }
    const report = this.#stdout.write(this.#reporter.finish(snapshot));
    this.#tell(this.#heldMessages);
    this.#tellErrors(snapshot);
    if (ending?.kind === "timed-out") this.#tell("copr-watch: --timeout ran out before the verdict.\n");
    if (ending?.kind !== "signalled") await this.#hooks.finish(snapshot);
    const written = Promise.all([report, this.#stderr.write("")]);
    await (ending?.kind === "finished" || ending?.kind === "quit"
      ? written
      : Promise.race([written, sleep(lastWordsMs)]));
    // A failed write reports its error just after its callback.
    await new Promise(setImmediate);
  }

  #tellErrors({ errors }: Snapshot): void {
    for (const error of errors) {
      if (!this.#toldErrors.has(error)) this.#tell(`copr-watch: ${this.#abilities.encode(oneLine(error))}\n`);
      this.#toldErrors.add(error);
    }
  }

  #tell(text: string): void {
    if (this.#screen) this.#heldMessages = (this.#heldMessages + text).slice(-100_000);
    else this.#stderr.write(text);
  }

  readonly #crash = (error: unknown): void => this.#end({ kind: "crashed", error });

  /** The first ending counts, except that a signal or a closed output still overrides a verdict that is being printed. */
  #end(ending: Ending): void {
    const overrides = ending.kind === "signalled" || ending.kind === "output-closed";
    if (this.#ending && (!overrides || forcedExitCode(this.#ending) !== null)) return;
    this.#ending = ending;
    this.#onEnding();
  }

  #nextEnding(): Promise<void> {
    return this.#ending ? Promise.resolve() : this.#interruption();
  }

  #interruption(): Promise<void> {
    return new Promise((resolve) => {
      this.#onEnding = resolve;
    });
  }
}
