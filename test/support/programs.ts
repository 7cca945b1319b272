import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isListening } from "./ports.ts";

// Debian keeps lighttpd in /usr/sbin, which is not on every user's PATH.
export const searchPath = `${process.env.PATH}${delimiter}/usr/sbin`;

/** Vitest's `test`, for tests that run other programs. Without one of them they skip, or in CI fail. */
export function testWith(...programs: readonly string[]): typeof test | typeof test.skip {
  const missing = programs.filter((name) => !searchPath.split(delimiter).some((path) => existsSync(join(path, name))));
  if (missing.length === 0) return test;
  if (process.env.CI) throw new Error(`These tests need ${missing.join(" and ")}, which CI must install.`);
  process.stderr.write(`SKIPPING the tests that need ${missing.join(" and ")}: install it to run them.\n`);
  return test.skip;
}

/** Runs a server in the foreground until the end of the test. */
export async function startDaemon(command: readonly [string, ...string[]], port: number, cwd: string): Promise<void> {
  const [program, ...args] = command;
  const daemon = spawn(program, args, { cwd, env: { PATH: searchPath }, stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(daemon, "close");
  onTestFinished(async () => {
    daemon.kill("SIGKILL");
    await closed;
  });

  let complaints = "";
  daemon.stderr.on("data", (chunk) => {
    complaints += chunk;
  });
  await expect.poll(async () => (await isListening(port)) || `${program} does not listen: ${complaints}`).toBe(true);
}
