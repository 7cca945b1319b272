import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { expect, onTestFinished } from "vitest";
import { cleanEnvironment, commandPath, type EnvironmentOptions } from "./environment.ts";
import type { Build, Chroot, Snapshot } from "./snapshot.ts";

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

export class Command {
  stdout = "";
  stderr = "";
  /** As a shell reports it, and null while the command runs. */
  code: number | null = null;
  readonly exited: Promise<number>;

  constructor(readonly process: ChildProcessWithoutNullStreams) {
    for (const name of ["stdout", "stderr"] as const) {
      process[name].setEncoding("utf8").on("data", (text) => {
        this[name] += text;
      });
    }
    // The command may exit before it has read all of its input.
    process.stdin.on("error", () => {});
    this.exited = once(process, "close").then(([code, signal]) => {
      this.code = (code as number | null) ?? 128 + constants.signals[signal as NodeJS.Signals];
      return this.code;
    });
    onTestFinished(async ({ task }) => {
      process.kill("SIGKILL");
      process.stdout.destroy();
      process.stderr.destroy();
      await this.exited;
      if (task.result?.state === "fail") console.error(this.#transcript());
    });
  }

  /** The complete lines of stdout. */
  get lines(): string[] {
    return this.stdout.split("\n").slice(0, -1);
  }

  get snapshots(): Snapshot[] {
    return this.lines.map((line) => JSON.parse(line));
  }

  get snapshot(): Snapshot | undefined {
    return JSON.parse(this.lines.at(-1) ?? "null") ?? undefined;
  }

  get build(): Build | undefined {
    return this.snapshot?.builds[0];
  }

  /** The state of each chroot of the first build. */
  get states(): Record<string, string> {
    return Object.fromEntries(this.build?.chroots.map(({ name, state }) => [name, state]) ?? []);
  }

  /** The chroot of that name in the first build, or else its last, which is not the source build if there is another. */
  chroot(name?: string): Chroot | undefined {
    return this.build?.chroots.findLast((chroot) => name === undefined || chroot.name === name);
  }

  /** Waits until the newest snapshot has a chroot like this. */
  async reaches(expected: { [Field in keyof Chroot]?: unknown } & { name?: string }): Promise<void> {
    await expect.poll(() => this.chroot(expected.name)).toMatchObject(expected);
  }

  async prints(expected: string | RegExp): Promise<void> {
    await expect.poll(() => this.stdout).toMatch(expected);
  }

  /** Needs the `skip-time` preload. */
  skipSixMinutes(): void {
    this.process.kill("SIGUSR2");
  }

  #transcript(): string {
    const args = this.process.spawnargs.slice(2).join(" ");
    return `copr-watch ${args}\nexit: ${this.code}\nstdout: ${this.stdout.slice(-2500)}\nstderr: ${this.stderr.slice(-2500)}`;
  }
}

/** The contract for a bad target: exit 1, and one line on stderr that holds each of the parts. */
export function expectRefusal({ code, stderr }: Command, ...parts: readonly (string | RegExp)[]): void {
  expect(stderr).toMatch(/^.+\n$/);
  for (const part of parts) expect(stderr).toMatch(part);
  expect(code).toBe(1);
}
