import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import * as z from "zod/mini";

/** Raise this number whenever the shape or the meaning of anything that is cached changes. */
const format = 4;
const maxEntries = 10_000;
const maxBytes = 64 * 1024 * 1024;
const writesPerTrim = 500;

export interface CacheSetup {
  readonly directory: string;
  /** The program's version, which labels each entry, since another version may read a log differently. */
  readonly version: string;
}

const envelope = z.object({ label: z.string(), value: z.unknown() });

/**
 * A cache on disk of values that can always be fetched again, one file each. Files are swapped in whole, so processes
 * can share them, and gzip's checksum reveals a damaged one. No fault of the cache is ever more than a miss.
 */
export class Cache<Value> {
  readonly #setup: CacheSetup | null;
  #writes = 0;

  /** Each `subdirectory` has size limits of its own. Without a setup, nothing is kept. */
  constructor(setup: CacheSetup | null, subdirectory: string) {
    this.#setup = setup && { ...setup, directory: join(setup.directory, subdirectory) };
  }

  get(key: string): Value | undefined {
    if (!this.#setup) return undefined;
    try {
      const bytes = gunzipSync(readFileSync(pathOf(this.#setup, key)), { maxOutputLength: 4 * maxBytes });
      const { label, value } = envelope.parse(JSON.parse(bytes.toString()));
      return label === labelOf(this.#setup, key) ? (value as Value) : undefined;
    } catch {
      return undefined;
    }
  }

  set(key: string, value: Value): void {
    if (!this.#setup) return;
    const { directory } = this.#setup;
    const draft = join(directory, `${randomUUID()}.draft`);
    ignoringFileErrors(() => {
      mkdirSync(directory, { recursive: true, mode: 0o700 });
      if (this.#writes++ % writesPerTrim === 0) trim(directory);
    });
    const setup = this.#setup;
    ignoringFileErrors(() => {
      writeFileSync(draft, gzipSync(JSON.stringify({ label: labelOf(setup, key), value }), { level: 1 }));
      renameSync(draft, pathOf(setup, key));
    });
    ignoringFileErrors(() => rmSync(draft, { force: true }));
  }
}

function labelOf({ version }: CacheSetup, key: string): string {
  return `${version} ${format} ${key}`;
}

function pathOf({ directory }: CacheSetup, key: string): string {
  return join(directory, `${createHash("sha256").update(key).digest("hex").slice(0, 40)}.gz`);
}

/** Deletes the oldest files beyond the limits, including any draft that a killed process left behind. */
function trim(directory: string): void {
  const files = readdirSync(directory).flatMap((name) => {
    const stats = statSync(join(directory, name), { throwIfNoEntry: false });
    return stats ? [{ path: join(directory, name), size: stats.size, at: stats.mtimeMs }] : [];
  });
  let bytes = 0;
  for (const [index, { path, size }] of files.sort((a, b) => b.at - a.at).entries()) {
    bytes += size;
    if (index >= maxEntries || bytes > maxBytes) rmSync(path, { force: true });
  }
}

/** Ignores errors of the file system, since the cache's directory may be read-only or full. */
function ignoringFileErrors(action: () => void): void {
  try {
    action();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === undefined) throw error;
  }
}
