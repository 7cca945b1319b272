import { constants, type Stats } from "node:fs";
import { type FileHandle, open, stat } from "node:fs/promises";
import { Fault } from "../../net/fault.ts";
import { type Clock, sleep } from "../../time/clock.ts";
import { CountedStream } from "../byte-streams.ts";
import { type Chunk, type FollowOptions, type LogSource, namingHeadBytes, tailBytes } from "../chunk.ts";
import { Cursor, Rewritten } from "../cursor.ts";
import { DamagedGzip, isGzip, unpack } from "../gzip.ts";
import { FileChanges } from "./changes.ts";
import { inTurn, readAt, readFrom } from "./reading.ts";

/** A truncated gzip file that changed this recently is assumed to be still being written. */
const stillWritingMs = 1000;

export class IsDirectory extends Fault {}

/** `paths` are the names under which the log may be found, in the order in which they are tried. */
export function fileSource(paths: readonly [string, ...string[]], clock: Clock): LogSource {
  return {
    location: paths[0],
    canReread: true,
    isRemote: false,
    now: () => clock.now(),
    follow(options) {
      const changes = new FileChanges(paths, clock);
      return { chunks: new FileReader(paths, options, clock).follow(changes), hurry: changes.note };
    },
  };
}

interface OpenFile {
  readonly path: string;
  readonly handle: FileHandle;
}

class FileReader {
  readonly #paths: readonly string[];
  readonly #options: FollowOptions;
  readonly #clock: Clock;
  /** The file stays open between reads, because the last lines may be written just before it is removed. */
  #file: OpenFile | null = null;
  #cursor: Cursor | null = null;
  #caughtUpWith: Stats | null = null;

  constructor(paths: readonly string[], options: FollowOptions, clock: Clock) {
    this.#clock = clock;
    this.#paths = paths;
    this.#options = options;
  }

  async *follow(changes: FileChanges): AsyncGenerator<Chunk> {
    try {
      for (let isNoted = true; !this.#options.signal.aborted; ) {
        let status: Chunk;
        try {
          status = (isNoted ? null : await this.#unchanged()) ?? (yield* this.#readNew());
        } catch (error) {
          if (error instanceof Rewritten) {
            this.#cursor = null;
            continue;
          }
          status = { kind: "stalled", fault: faultOfFile(error) };
        }
        yield status;
        if (status.kind === "end") return;
        isNoted = await changes.next(this.#options.signal);
      }
    } finally {
      await this.#file?.handle.close();
      await changes.close();
    }
  }

  /** Checks with one `stat` that a quiet file has not changed, which saves the six calls that a read makes. */
  async #unchanged(): Promise<Chunk | null> {
    const before = this.#caughtUpWith;
    const now = before && this.#file && (await stat(this.#file.path).catch(() => null));
    const isSame = now && now.ino === before.ino && now.size === before.size && now.ctimeMs === before.ctimeMs;
    return isSame ? { kind: "caught-up", modifiedAt: now.mtimeMs } : null;
  }

  /** Yields the new data, and returns the chunk that tells the log's status. */
  async *#readNew(): AsyncGenerator<Chunk, Chunk> {
    this.#caughtUpWith = null;
    while (true) {
      this.#file ??= await openFirst(this.#paths);
      if (!this.#file) return { kind: "absent" };
      const { path, handle } = this.#file;
      const stats = await handle.stat();
      if (stats.isDirectory()) throw new IsDirectory("it is a directory", "Name a log file.", "lasting");
      if (isGzip(await readAt(handle, 0, 2))) return yield* inTurn(this.#readGzipped(this.#file, stats));
      yield* this.#readPlain(this.#file, stats);

      const atPath = await stat(path).catch(() => null);
      if (atPath?.ino === stats.ino) {
        this.#caughtUpWith = stats;
        return { kind: "caught-up", modifiedAt: atPath.mtimeMs };
      }
      // The file was removed or replaced, perhaps just after a last write, so the old handle is read once more.
      yield* this.#readPlain(this.#file, await handle.stat());
      await handle.close();
      this.#file = await openFirst(this.#paths);
      if (!this.#file) yield { kind: "caught-up", modifiedAt: stats.mtimeMs };
    }
  }

  async *#readPlain({ path, handle }: OpenFile, { size }: Stats): AsyncGenerator<Chunk> {
    if (!this.#cursor) {
      const offset = size > (this.#options.tailOnly?.overBytes ?? size) ? size - tailBytes : 0;
      if (offset > 0) {
        // The head is read before the tail, because it names the build.
        yield { kind: "start", offset: 0, location: path };
        yield { kind: "data", bytes: await readAt(handle, 0, namingHeadBytes), share: null };
      }
      this.#cursor = new Cursor(offset);
      yield { kind: "start", offset, location: path, plainFile: () => path };
    }
    const cursor = this.#cursor;
    if (!cursor.head.equals(await readAt(handle, 0, cursor.head.length))) throw new Rewritten();
    const from = cursor.offset - cursor.recent.length;
    for await (const bytes of cursor.resume(readFrom(handle, from, size), from)) {
      yield { kind: "data", bytes, share: Math.min(1, cursor.offset / size) };
    }
  }

  async *#readGzipped({ path, handle }: OpenFile, { size, mtimeMs }: Stats): AsyncGenerator<Chunk, Chunk> {
    if (!this.#cursor) {
      this.#cursor = new Cursor();
      yield { kind: "start", offset: 0, location: path };
    }
    const packed = new CountedStream(readFrom(handle, 0, size));
    const unpacked = unpack(packed, this.#options.tailOnly ? "large" : "small");
    try {
      for await (const bytes of this.#cursor.resume(unpacked, 0)) {
        yield { kind: "data", bytes, share: Math.min(1, packed.byteCount / size) };
      }
      return { kind: "end", modifiedAt: mtimeMs };
    } catch (error) {
      if (!(error instanceof DamagedGzip)) throw error;
      if (Math.abs(this.#clock.now() - mtimeMs) < stillWritingMs) {
        await sleep(this.#clock, stillWritingMs / 4);
        const now = await handle.stat();
        if (now.size !== size) return yield* this.#readGzipped({ path, handle }, now);
      }
      return { kind: "end", modifiedAt: mtimeMs, warning: error.message };
    }
  }
}

async function openFirst(paths: readonly string[]): Promise<OpenFile | null> {
  for (const path of paths) {
    try {
      // Without O_NONBLOCK, a FIFO under a log's name would hang the call.
      return { path, handle: await open(path, constants.O_RDONLY | constants.O_NONBLOCK) };
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "ENOENT" && code !== "ENOTDIR") throw error;
    }
  }
  return null;
}

export function faultOfFile(error: unknown): Fault {
  if (error instanceof Fault) return error;
  const { code, syscall } = error as NodeJS.ErrnoException;
  // Node gives a code to its complaints about arguments too, but those are bugs.
  if (syscall === undefined) throw error;
  if (code === "EACCES") return new Fault("permission denied", "Check who may read it.", "lasting");
  return new Fault(`it cannot be read (${code})`, "Check the path.", "lasting");
}
