// The whole command, from its arguments to its exit code, in this process and on a clock that skips every wait.
// Files and servers are real, and the clock stands still while they work. What the command loads on first use is
// imported here beforehand, since the clock would run on meanwhile.
import { PassThrough } from "node:stream";
import { setTimeout as turn } from "node:timers/promises";
import "chokidar";
import "picomatch";
import { onTestFinished } from "vitest";
import { detectAbilities } from "../../src/cli/abilities.ts";
import { demoTransport } from "../../src/cli/demo.ts";
import { Invocation } from "../../src/cli/invocation.ts";
import { checkOptions } from "../../src/cli/options.ts";
import { createProgram } from "../../src/cli/program.ts";
import * as reports from "../../src/cli/reports.ts";
import { unpackingChannel } from "../../src/follow/gzip.ts";
import type { Transport } from "../../src/net/http.ts";
import { send } from "../../src/net/transport.ts";
import "../../src/watch/targets/api-targets.ts";
import "../../src/watch/targets/replays.ts";
import "../../src/watch/targets/saved-snapshot.ts";
import "../../src/watch/targets/spec-target.ts";
import "../../src/watch/history/logs-past.ts";
import "../../src/spec/patch.ts";
import { TestClock } from "./clock.ts";
import { heldBack } from "./copr/faults.ts";
import { freePort } from "./ports.ts";
import { Transcript } from "./transcript.ts";

export { expectRefusal } from "./transcript.ts";

export type Options = {
  /** The instance for ids and project names. By default a closed port, so that no test falls back on Fedora's. */
  readonly copr?: { readonly url: string };
  /** All of stdin. Without it, stdin is a pipe that stays open. */
  readonly input?: string | Buffer;
  readonly cacheDirectory?: string | null;
};

const longestStepMs = 1000;
/** A request that is still open after this many turns of the event loop is one that the test lets hang. */
const hangingTurns = () => (heldBack.size > 0 ? 100 : 2000);

/** How many turns each open request or piece of unpacking has lasted. */
const openWork = new Set<{ turns: number }>();

/** Returns the function that ends the work. */
function startWork(): () => void {
  const work = { turns: 0 };
  openWork.add(work);
  return () => void openWork.delete(work);
}

const countingTransport: Transport = async (...request) => {
  const end = startWork();
  const reply = await send(...request).catch((error) => {
    end();
    throw error;
  });
  const close = () => {
    reply.close();
    end();
  };
  return { ...reply, close };
};

unpackingChannel.subscribe((step) => (step as Promise<unknown>).then(startWork()));

function isWorking(): boolean {
  const waiting = [...openWork].filter((work) => work.turns++ < hangingTurns());
  return waiting.length > 0 || process.getActiveResourcesInfo().some((name) => name.startsWith("FSReq"));
}

export class FastRun extends Transcript {
  constructor(
    args: readonly string[],
    readonly streams: Record<"stdin" | "stdout" | "stderr", PassThrough>,
    readonly clock: TestClock,
    exit: Promise<number>,
  ) {
    super(args, streams, exit);
  }

  get seconds(): number {
    return this.clock.steady() / 1000;
  }

  /** Resolves when this much time has passed for the command, or it has ended. */
  async waits(seconds: number): Promise<void> {
    await Promise.race([this.exited, new Promise<void>((resolve) => this.clock.after(seconds * 1000, resolve))]);
  }
}

export async function start(
  args: readonly string[],
  { copr, input, cacheDirectory = null }: Options = {},
): Promise<FastRun> {
  const instance = copr?.url ?? `http://127.0.0.1:${await freePort()}`;
  const program = createProgram()
    .exitOverride()
    .parse(["--copr-url", instance, ...args], { from: "user" });
  const streams = { stdin: new PassThrough(), stdout: new PassThrough(), stderr: new PassThrough() };
  const clock = new TestClock();
  const options = checkOptions(program.opts(), false);
  const environment = {
    ...streams,
    stdin: () => streams.stdin,
    clock,
    abilities: detectAbilities({}, false),
    transport: demoTransport(options, clock) ?? countingTransport,
    cacheDirectory,
    saveMemory: async () => {},
  };
  const command = new Invocation(program.args.length > 0 ? program.args : ["-"], options, environment, reports);
  const watch = new FastRun(args, streams, clock, command.run());
  if (input !== undefined) streams.stdin.end(input);

  (async () => {
    while (watch.code === null) {
      await turn(0);
      try {
        clock.step(isWorking() ? 0 : longestStepMs);
      } catch (error) {
        command.latch.crash(error);
      }
    }
  })();
  onTestFinished(async () => {
    command.latch.end({ kind: "signalled", signal: "SIGTERM" });
    await watch.exited;
  });
  return watch;
}

export async function run(args: readonly string[], options?: Options): Promise<FastRun> {
  const watch = await start(args, options);
  await watch.exited;
  return watch;
}

export const startJson = (args: readonly string[], options?: Options) => start(["--json", ...args], options);
export const runJson = (args: readonly string[], options?: Options) => run(["--json", ...args], options);
