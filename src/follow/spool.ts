import { closeSync, ftruncateSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { join } from "node:path";
import { type Clock, sleep } from "../time/clock.ts";
import type { Chunk, LogSource } from "./chunk.ts";

const playStepMs = 100;
/** A copy's size is limited, because a small gzipped file can unpack to any size. */
export const maxCopyBytes = 4 * 2 ** 30;
const pieceBytes = 256 * 1024;

/** A log's bytes on disk, for reading at any offset. */
export class Spool {
  size = 0;
  /** Why the copy stopped growing: the disk refused a write, or the copy is full. What was stored stays readable. */
  problem: string | null = null;
  #descriptor: number | null = null;
  #isCopy = true;

  /** Makes a spool that reads a plain log where it already lies on disk. `append` then only counts the bytes. */
  static over(path: string): Spool {
    const spool = new Spool();
    try {
      spool.#descriptor = openSync(path, "r");
      spool.#isCopy = false;
    } catch {
      // The file was just replaced by its gzipped form, so the spool keeps a copy after all.
    }
    return spool;
  }

  /** The path by which this process can open the spool's file again; `null` until there is a file. */
  get path(): string | null {
    return this.#descriptor === null ? null : `/dev/fd/${this.#descriptor}`;
  }

  append(bytes: Buffer): void {
    if (this.#isCopy && this.size + bytes.length > maxCopyBytes) {
      this.problem ??= `only its first ${maxCopyBytes / 2 ** 30} GiB are kept; save it as a plain file to see all`;
    }
    if (this.problem) return;
    try {
      for (let done = 0; this.#isCopy && done < bytes.length; ) {
        this.#descriptor ??= openUnlinked();
        done += writeSync(this.#descriptor, bytes, done, bytes.length - done, this.size + done);
      }
      this.size += bytes.length;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const remedy = code === "EFBIG" ? "raise ulimit -f" : "set TMPDIR to a place with room";
      this.problem = `cannot keep a copy of the log in ${spoolDirectory()} (${code}); ${remedy}`;
    }
  }

  read(offset: number, length: number): Buffer {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, this.size - offset)));
    if (this.#descriptor === null) return Buffer.alloc(0);
    return buffer.subarray(0, readSync(this.#descriptor, buffer, 0, buffer.length, offset));
  }

  /** Reads towards `end`, but no more than can be handled without delaying the response to a key press. */
  readPiece(offset: number, end: number): Buffer {
    return this.read(offset, Math.min(pieceBytes, end - offset));
  }

  truncate(size: number): void {
    if (this.#descriptor !== null) ftruncateSync(this.#descriptor, size);
    this.size = size;
  }

  close(): void {
    if (this.#descriptor !== null) closeSync(this.#descriptor);
    this.#descriptor = null;
  }
}

/** The default directory is `/var/tmp`, because Fedora keeps `/tmp` in memory. */
function spoolDirectory(): string {
  return process.env.TMPDIR || "/var/tmp";
}

/** Opens a temporary file and unlinks it at once, so that no way of ending the process can leave it behind. */
function openUnlinked(): number {
  const path = join(spoolDirectory(), `copr-watch-${crypto.randomUUID()}`);
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return descriptor;
}

export interface Playhead {
  /** How many of the spool's bytes count as written by now. */
  readonly bytes: number;
  readonly isOver: boolean;
}

/** Presents a spool as a log that grows as the playhead moves. */
export function spoolSource(location: string, spool: Spool, playhead: () => Playhead, clock: Clock): LogSource {
  async function* play(signal: AbortSignal): AsyncGenerator<Chunk> {
    yield { kind: "start", offset: 0, location, plainFile: () => spool.path };
    for (let offset = 0; !signal.aborted; await sleep(clock, playStepMs, signal)) {
      const { bytes: available, isOver } = playhead();
      while (offset < available) {
        const bytes = spool.readPiece(offset, available);
        offset += bytes.length;
        yield { kind: "data", bytes, share: offset / available };
        await new Promise(setImmediate);
      }
      if (isOver || spool.problem) return yield { kind: "end", modifiedAt: null, warning: spool.problem ?? undefined };
      yield { kind: "caught-up", modifiedAt: null };
    }
  }
  return {
    location,
    canReread: true,
    isRemote: false,
    now: () => clock.now(),
    follow: ({ signal }) => ({ chunks: play(signal), hurry() {} }),
  };
}
