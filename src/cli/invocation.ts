import { stageOnly } from "../diagnose/stage-only.ts";
import { exitCodeOf, exitCodes } from "../model/exit-code.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Reporter } from "../report/reporter.ts";
import { describeFileError } from "../text/file-error.ts";
import { truncate } from "../text/width.ts";
import { sleep } from "../time/clock.ts";
import type { Screen } from "../ui/screen.tsx";
import type { Session } from "../watch/session.ts";
import { readSpec } from "../watch/specs/find.ts";
import { lineReporter } from "./line-reporter.ts";
import { Messages } from "./messages.ts";
import { createSession, targetSetupOf } from "./open-session.ts";
import { type Options, wantsScreen } from "./options.ts";
import { Output } from "./output.ts";
import { encoderFor, type ProcessEnvironment } from "./process-environment.ts";
import type * as Reports from "./reports.ts";
import { forcedExitCode, isFinished, StopLatch, stopReasonOfWrite } from "./stop-reason.ts";
import { appendSummary } from "./summary-file.ts";

/** The screen opens after this delay. A small finished log is read within it, and then needs no screen at all. */
const screenDelayMs = 30;
/**
 * With more targets, or with `--all`, memory saving starts early. Otherwise the heap would grow before the screen is
 * up, and it never shrinks again.
 */
const manyTargets = 20;
/** How long the last output may wait for a blocked reader after a signal, a timeout or a crash. */
const lastWriteMs = 1000;
/** A hook that starts just as `--timeout` runs out still gets this long. */
const lastHookMs = 2000;

/** One watch, from its targets to its exit code. */
export class Invocation {
  /** Stops the watch. It is public so that signals and uncaught errors of the process can reach it. */
  readonly latch = new StopLatch();

  readonly #targets: readonly string[];
  readonly #options: Options;
  readonly #environment: ProcessEnvironment;
  readonly #reporter: Reporter;
  readonly #messages: Messages;
  readonly #reports: typeof Reports | null;
  readonly #hooks: Reports.Hooks | null;
  readonly #stdout: Output;
  #screen: Screen | null = null;

  /** Without `reports`, the invocation prints a status line and does nothing else. */
  constructor(
    targets: readonly string[],
    options: Options,
    environment: ProcessEnvironment,
    reports: typeof Reports | null,
  ) {
    const { encode } = environment.abilities;
    this.#targets = targets;
    this.#options = options;
    this.#environment = environment;
    this.#reports = reports;
    this.#reporter = reports?.reporterFor(options.format, targets, environment) ?? lineReporter(targets, environment);
    this.#messages = new Messages(environment.stderr, encoderFor(environment));
    this.#hooks = reports && new reports.Hooks(options, encode, (text) => this.#messages.relay(text));
    this.#stdout = new Output(environment.stdout, (error) => this.latch.end(stopReasonOfWrite(error)));
  }

  /** Never rejects: an error that is a bug becomes one line and exit code 1. */
  async run(): Promise<number> {
    const verdictCode = await this.#watch().catch(this.latch.crash);
    const { stopReason } = this.latch;
    if (stopReason?.kind === "crashed") await this.#reportCrash(stopReason.error);
    if (stopReason?.kind === "output-failed") {
      this.#messages.say(`standard output: ${describeFileError(stopReason.error)}. Send it somewhere else.`);
      await this.#waitBriefly(this.#messages.release());
    }
    return forcedExitCode(stopReason) ?? verdictCode ?? exitCodes.internalError;
  }

  async #watch(): Promise<number> {
    const { latch } = this;
    const { clock } = this.#environment;
    // The user should learn of an unusable `--summary` or `--spec` file before a build of hours, not after it.
    if (!this.#addToSummaryFile(() => "") || !(await this.#canReadSpec()))
      return this.#messages.release().then(() => exitCodes.badTarget);
    const ended = latch.next();
    const callbacks = { print: (text: string) => this.#print(text), crash: latch.crash };
    const session = createSession(this.#options, this.#environment, callbacks, this.#reports?.diagnose ?? stageOnly);
    const timeoutMs = (this.#options.timeout ?? Number.POSITIVE_INFINITY) * 1000;
    const deadline = clock.now() + timeoutMs;
    session.subscribe(() => this.#update(session.snapshot(), deadline));
    clock.after(timeoutMs + 1, session.refresh);
    this.#start(session).catch(latch.crash);

    await ended;
    this.#screen?.close();
    const snapshot = session.stop();
    const exitCode = exitCodeOf(snapshot, latch.stopReason?.kind === "timed-out");
    const isWritten = this.#addToSummaryFile((reports) => `${reports.markdownSummary(snapshot, exitCode)}\n`);
    // A signal still ends the wait for a blocked reader or a slow hook.
    await Promise.race([latch.next(), this.#finish(snapshot, exitCode, deadline)]);
    if (latch.stopReason?.kind === "signalled") await this.#hooks?.stop(latch.stopReason.signal);
    return isWritten || exitCode === exitCodes.failed ? exitCode : exitCodes.badTarget;
  }

  /** Appends to the `--summary` file, if there is one. If that fails, it tells the user and returns false. */
  #addToSummaryFile(text: (reports: typeof Reports) => string): boolean {
    const { summary } = this.#options;
    const problem = summary === undefined || !this.#reports ? null : appendSummary(summary, text(this.#reports));
    if (problem) this.#messages.say(problem);
    return problem === null;
  }

  async #canReadSpec(): Promise<boolean> {
    const { spec } = this.#options;
    const error =
      spec === undefined
        ? null
        : await readSpec(spec).then(
            () => null,
            (thrown: unknown) => thrown,
          );
    if (error) this.#messages.say(`--spec ${spec}: ${describeFileError(error)}. Name the package's .spec file.`);
    return error === null;
  }

  async #start(session: Session): Promise<void> {
    if (this.#targets.length > manyTargets || this.#options.all) await this.#environment.saveMemory();
    await session.open(targetSetupOf(this.#targets, this.#options, this.#environment), this.#options);
    if (wantsScreen(this.#options)) await this.#openScreen(session);
    await this.#environment.saveMemory();
  }

  async #openScreen(session: Session): Promise<void> {
    const { latch } = this;
    await sleep(this.#environment.clock, screenDelayMs);
    if (latch.stopReason) return;

    // Ink reads these once, as it loads. With `CI` set Ink draws nothing, and with `DEV` it loads devtools.
    for (const name of ["CI", "CONTINUOUS_INTEGRATION", "DEV"]) delete process.env[name];
    const { openScreen } = await import("../ui/screen.tsx");
    if (latch.stopReason) return;
    this.#messages.hold();
    this.#screen = openScreen(session, {
      ...this.#environment.abilities,
      clock: this.#environment.clock,
      opensLog: this.#options.log,
      stays: this.#options.stay,
      takesMouse: !this.#options.noMouse,
      stdinIsFree: !this.#targets.includes("-"),
      onQuit: () => latch.end({ kind: "quit" }),
      onCrash: latch.crash,
    });
  }

  #update(snapshot: Snapshot, deadline: number): void {
    if (this.latch.stopReason) return;
    const { once, stay, log, format } = this.#options;
    const finished = isFinished(snapshot, this.#options);
    const isScreenWanted = stay || (this.#screen ? this.#screen.isReading() : log);
    const staysOpen = format === "tui" && isScreenWanted && snapshot.builds.length > 0;
    if ((finished && !staysOpen) || snapshot.now >= deadline) {
      this.latch.end({ kind: finished ? "finished" : "timed-out" });
      return;
    }
    if (!once && !this.#stdout.isBlocked) this.#stdout.write(this.#reporter.update(snapshot));
    if (format !== "tui") for (const error of snapshot.errors) this.#messages.say(error);
    this.#hooks?.update(snapshot);
  }

  async #print(text: string): Promise<void> {
    if (!this.latch.stopReason) await this.#stdout.write(encoderFor(this.#environment)(text));
  }

  async #finish(snapshot: Snapshot, exitCode: number, deadline: number): Promise<void> {
    const { stopReason } = this.latch;
    const messages = this.#messages;
    if (stopReason?.kind === "output-closed" || stopReason?.kind === "output-failed" || stopReason?.kind === "crashed")
      return;
    const report = this.#stdout.write(this.#reporter.finish(snapshot, exitCode));
    for (const text of [...snapshot.errors, ...(this.#reporter.remarks?.(snapshot) ?? [])]) messages.say(text);
    if (stopReason?.kind === "timed-out") messages.say("--timeout ran out.");
    messages.release();
    if (stopReason?.kind !== "signalled") await this.#finishHooks(snapshot, deadline);
    const written = Promise.all([report, messages.release()]);
    await (stopReason?.kind === "finished" || stopReason?.kind === "quit" ? written : this.#waitBriefly(written));
    // A failed write reports its error just after its callback.
    await new Promise(setImmediate);
  }

  async #finishHooks(snapshot: Snapshot, deadline: number): Promise<void> {
    const { clock } = this.#environment;
    const done = new AbortController();
    const running = this.#hooks?.finish(snapshot).then(() => done.abort());
    if (!running || deadline === Number.POSITIVE_INFINITY) return running;
    await sleep(clock, Math.max(lastHookMs, deadline - clock.now()), done.signal);
    if (done.signal.aborted) return;
    this.#messages.say("--timeout ran out, and ended --on-done.");
    await this.#hooks?.stop("SIGTERM");
  }

  #reportCrash(error: unknown): Promise<unknown> {
    const { message = String(error), stack } = Object(error) as Partial<Error>;
    const cause = truncate(message, 200).replace(/\.$/, "");
    this.#messages.say(`internal error: ${cause}. Please report it, with COPR_WATCH_DEBUG=1 set.`);
    if (process.env.COPR_WATCH_DEBUG) this.#messages.relay(`${stack}\n`);
    return this.#waitBriefly(this.#messages.release());
  }

  #waitBriefly(writing: Promise<unknown>): Promise<unknown> {
    return Promise.race([writing, sleep(this.#environment.clock, lastWriteMs)]);
  }
}
