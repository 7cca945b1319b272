import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { onTestFinished } from "vitest";
import { cleanEnvironment, commandPath, type EnvironmentOptions } from "./environment.ts";
import { Transcript } from "./transcript.ts";

export { expectRefusal } from "./transcript.ts";

export type Options = EnvironmentOptions & {
  readonly cwd?: string;
  /** All of stdin. Without it, stdin is a pipe that stays open. */
  readonly input?: string | Buffer;
};

/** Polls as often as the request limit allows. */
export const quickly = ["--interval", "0.05"];

/** Starts the built command, which is killed at the end of the test if it still runs. */
export async function start(args: readonly string[], options: Options = {}): Promise<Command> {
  const env = await cleanEnvironment(options);
  const command = new Command(spawn(process.execPath, [commandPath, ...args], { env, cwd: options.cwd ?? env.HOME }));
  if (options.input !== undefined) command.process.stdin.end(options.input);
  return command;
}

/** Runs the built command to its end. */
export async function run(args: readonly string[], options?: Options): Promise<Command> {
  const command = await start(args, options);
  await command.exited;
  return command;
}

export const startJson = (args: readonly string[], options?: Options) =>
  start(["--json", ...quickly, ...args], options);

export const runJson = (args: readonly string[], options?: Options) => run(["--json", ...quickly, ...args], options);

export class Command extends Transcript {
  constructor(readonly process: ChildProcessWithoutNullStreams) {
    const exit = once(process, "close").then(([code, signal]) => code ?? 128 + constants.signals[signal]);
    super(process.spawnargs.slice(2), process, exit);
    // The command may exit before it has read all of its input.
    process.stdin.on("error", () => {});
    onTestFinished(async () => {
      process.kill("SIGKILL");
      process.stdout.destroy();
      process.stderr.destroy();
      await this.exited;
    });
  }
}
