import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** An empty directory that lasts until the end of the test. */
export function scratchDirectory(): string {
  const path = mkdtempSync(join(tmpdir(), "cw-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true, maxRetries: 3 }));
  return path;
}

/** Writes a file, with the directories above it, and returns its path. */
export function scratchFile(name: string, content: string | Buffer, directory = scratchDirectory()): string {
  const path = join(directory, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}
