import { channel } from "node:diagnostics_channel";
import { Fault } from "../net/fault.ts";
import { peek } from "./byte-streams.ts";

/** A browser that saves a `.gz` sent with `Content-Encoding` can add a second layer, but no honest file has many. */
export const maxGzipLayers = 4;
/** Small chunks keep memory low. Large ones unpack 20 MB about 20 ms sooner, for a reader that only skims them. */
const chunkBytes = { small: 64 * 1024, large: 512 * 1024 };

/** Gets a promise for each step of unpacking. Node does not list zlib's work among what a process is waiting for. */
export const unpackingChannel = channel("copr-watch:unpacking");

type ChunkSize = keyof typeof chunkBytes;

/** Thrown when gzip data stops early or is corrupt, after the data before that point has been yielded. */
export class DamagedGzip extends Error {
  constructor() {
    super("its gzip data is truncated or damaged, so only the part before that was read");
  }
}

export function isGzip(start: Buffer): boolean {
  return start[0] === 0x1f && start[1] === 0x8b;
}

/** Removes every layer of gzip from a stream. Gzip is recognized by its content, and not by a file's name. */
export async function* unpack(
  source: AsyncIterable<Buffer>,
  size: ChunkSize = "small",
  layers = 0,
): AsyncGenerator<Buffer> {
  const { start, stream } = await peek(source, 2);
  if (!isGzip(start)) return yield* stream;
  if (layers === maxGzipLayers) {
    throw new Fault(`it is gzipped more than ${maxGzipLayers} times over`, "Unpack it first.", "lasting");
  }
  yield* unpack(gunzip(stream, size), size, layers + 1);
}

async function* gunzip(source: AsyncIterable<Buffer>, size: ChunkSize): AsyncGenerator<Buffer> {
  const { createGunzip } = await import("node:zlib");
  const inflater = createGunzip({ chunkSize: chunkBytes[size] });
  // A stream that fails drops what it has buffered, so output is taken as it comes and failure is handled apart.
  const output: Buffer[] = [];
  let outcome: { error?: unknown } | null = null;
  let wake = (): void => {};
  const finish = (error?: unknown): void => {
    outcome ??= { error };
    wake();
  };
  inflater.on("data", (bytes: Buffer) => {
    if (output.push(bytes) > 4) inflater.pause();
    wake();
  });
  inflater.on("end", finish);
  inflater.on("error", () => {
    for (let rest = inflater.read(); rest; rest = inflater.read());
    finish(new DamagedGzip());
  });

  async function feed(): Promise<void> {
    // The source may reuse its buffer, so each write is awaited.
    for await (const bytes of source) {
      await inThreadPool((done) => inflater.write(bytes, done));
      if (outcome) return;
    }
    await inThreadPool((done) => inflater.end(done));
  }
  feed().catch(finish);

  try {
    while (true) {
      const bytes = output.shift();
      if (bytes) yield bytes;
      else if (outcome) break;
      else {
        await new Promise<void>((resolve) => {
          wake = resolve;
          inflater.resume();
        });
      }
    }
    const { error } = outcome as { error?: unknown };
    if (error) throw error;
  } finally {
    finish();
    inflater.destroy();
  }
}

function inThreadPool(start: (done: () => void) => void): Promise<void> {
  const step = new Promise<void>((done) => start(() => done()));
  unpackingChannel.publish(step);
  return step;
}
