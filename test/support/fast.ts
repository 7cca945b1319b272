// The whole command, from its arguments to its exit code, in this process and on a clock that skips every wait.
// Files and servers are real, and the clock stands still while they work.
import { PassThrough } from "node:stream";
import { setTimeout as turn } from "node:timers/promises";
import { Gunzip } from "node:zlib";
import "chokidar";
import "picomatch";
import { onTestFinished } from "vitest";
import { detectAbilities } from "../../src/cli/abilities.ts";
import "../../src/cli/on-done.ts";
import { Invocation } from "../../src/cli/invocation.ts";
import { checkOptions } from "../../src/cli/options.ts";
import { createProgram } from "../../src/cli/program.ts";
import * as reports from "../../src/cli/reports.ts";
import { HostQueue } from "../../src/net/host-queue.ts";
import "../../src/net/transport.ts";
import "../../src/watch/targets/api-targets.ts";
import "../../src/watch/targets/replays.ts";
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
const openRequests = new Set<{ turns: number }>();
const { acquire } = HostQueue.prototype;
HostQueue.prototype.acquire = async function (...args) {
  const release = await acquire.apply(this, args);
  const request = { turns: 0 };
  openRequests.add(request);
  return () => {
    openRequests.delete(request);
    release();
  };
};

/** zlib works in other threads, and Node does not list that among its active resources. */
const { _transform } = Gunzip.prototype;
Gunzip.prototype._transform = function (chunk, encoding, done) {
  const work = { turns: 0 };
  openRequests.add(work);
  const end = () => openRequests.delete(work);
  this.once("close", end);
  _transform.call(this, chunk, encoding, (...result) => {
    this.off("close", end);
    end();
    done(...result);
  });
};

function isWorking(): boolean {
  const waiting = [...openRequests].filter((request) => request.turns++ < hangingTurns());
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
  const environment = {
    ...streams,
    stdin: () => streams.stdin,
    clock,
    abilities: detectAbilities({}, false),
    cacheDirectory,
    saveMemory: async () => {},
  };
  const command = new Invocation(
    program.args.length > 0 ? program.args : ["-"],
    checkOptions(program.opts(), false),
    environment,
    reports,
  );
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
