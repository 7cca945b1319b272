import { isatty } from "node:tty";
import { lastGoodLogAmong } from "../demo/matrix.ts";
import { exitCodes } from "../model/exit-code.ts";
import { oneLine } from "../text/sanitize.ts";
import { withoutSecrets } from "../text/secrets.ts";
import { systemClock } from "../time/clock.ts";
import { isInBackground } from "../ui/terminal/foreground.ts";
import { cacheDirectoryOf, detectAbilities } from "./abilities.ts";
import { defaultTarget, guide } from "./default-target.ts";
import { demoTargets, demoTransport } from "./demo.ts";
import { keepHeapSmall } from "./heap.ts";
import { Invocation } from "./invocation.ts";
import { checkOptions, type Options, UsageError, wantsOnlyLine } from "./options.ts";
import { createProgram } from "./program.ts";
import type { StopReason } from "./stop-reason.ts";

const program = createProgram()
  .configureOutput({ outputError: (text, write) => write(usageMessage(text.replace(/^error: /, ""))) })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : exitCodes.usage))
  .parse();

try {
  const abilities = detectAbilities(process.env, isatty(1));
  const options = checkOptions(program.opts(), abilities.canDrawScreen);
  const { stdout, stderr } = process;
  const saveMemory = options.format === "line" ? async (): Promise<void> => {} : keepHeapSmall;
  const environment = {
    clock: systemClock,
    stdin: () => process.stdin,
    stdout,
    stderr,
    abilities,
    transport: demoTransport(options, systemClock),
    cacheDirectory: cacheDirectoryOf(process.env),
    saveMemory,
  };
  const targets = await targetsOf(program.args, options);
  const against = options.against ?? (options.demo === "matrix" ? lastGoodLogAmong(targets) : undefined);
  const reports = wantsOnlyLine(options) ? null : await import("./reports.ts");
  const run = new Invocation(targets, { ...options, against }, environment, reports);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const) {
    process.on(signal, () => run.latch.end({ kind: "signalled", signal }));
  }
  // Node ignores this signal, but Ink's exit handler would raise it again. With a listener, the write just fails.
  process.on("SIGXFSZ", () => {});
  process.on("uncaughtException", run.latch.crash);
  // Only a verdict may exit 0, not an event loop that has run dry.
  process.exitCode = exitCodes.internalError;
  // Open pipes, sockets and watchers are not worth waiting for once everything has been said.
  run.run().then((code) => exit(code, options.format === "tui" ? run.latch.stopReason : null));
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  process.stderr.write(usageMessage(error.message));
  process.exitCode = exitCodes.usage;
}

/**
 * Ends the process. As it exits, Node resets the terminal's modes, which would stop a job in the background. Such a job
 * therefore dies by the signal that it got, which skips the reset.
 */
function exit(code: number, stopReason: StopReason | null): void {
  if (stopReason?.kind === "signalled" && isInBackground()) {
    process.removeAllListeners(stopReason.signal).kill(process.pid, stopReason.signal);
  }
  process.exit(code);
}

async function targetsOf(typed: readonly string[], options: Options): Promise<readonly string[]> {
  const { demo } = options;
  if (demo && typed.length > 0) throw new UsageError("--demo takes no target.");
  if (demo) return demoTargets(demo);
  if (typed.includes("")) throw new UsageError("A target is empty; is a shell variable unset?");
  if (typed.length > 0) return typed;
  if (!isatty(0)) return ["-"];
  const target = await defaultTarget(options);
  if (target !== null) return [target];
  process.stderr.write(guide);
  process.exit(exitCodes.usage);
}

function usageMessage(problem: string): string {
  return `copr-watch: ${oneLine(withoutSecrets(problem)).replace(/(?<![.?)])$/, ".")} See copr-watch --help.\n`;
}
