import type { Readable } from "node:stream";
import { expect, onTestFailed } from "vitest";
import type { Build, Chroot, Snapshot } from "./snapshot.ts";

/** What one run of the command has printed so far, and how it ended. */
export class Transcript {
  stdout = "";
  stderr = "";
  /** As a shell reports it, and null while the command runs. */
  code: number | null = null;
  readonly exited: Promise<number>;

  constructor(args: readonly string[], streams: { stdout: Readable; stderr: Readable }, exit: Promise<number>) {
    for (const name of ["stdout", "stderr"] as const) {
      streams[name].setEncoding("utf8").on("data", (text) => {
        this[name] += text;
      });
    }
    this.exited = exit.then((code) => {
      this.code = code;
      return code;
    });
    onTestFailed(() => {
      const [stdout, stderr] = [this.stdout.slice(-2500), this.stderr.slice(-2500)];
      console.error(
        `copr-watch ${args.join(" ").slice(0, 500)}\nexit: ${this.code}\nstdout: ${stdout}\nstderr: ${stderr}`,
      );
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

  /** The values that a field of the first chroot went through. */
  seen(field: "phase" | "stage"): unknown[] {
    return [...new Set(this.snapshots.map(({ builds }) => builds[0]?.chroots[0]?.[field]))];
  }

  /** Waits until the newest snapshot has a chroot like this. */
  async reaches(expected: { [Field in keyof Chroot]?: unknown } & { name?: string }): Promise<void> {
    await expect.poll(() => this.chroot(expected.name)).toMatchObject(expected);
  }

  async prints(expected: string | RegExp): Promise<void> {
    await expect.poll(() => this.stdout).toMatch(expected);
  }
}

/** The contract for a bad target: exit 1, and one line on stderr that holds each of the parts. */
export function expectRefusal({ code, stderr }: Transcript, ...parts: readonly (string | RegExp)[]): void {
  expect(stderr).toMatch(/^.+\n$/);
  for (const part of parts) expect(stderr).toMatch(part);
  expect(code).toBe(1);
}
