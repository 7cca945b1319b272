// Reads files with a bounded amount of memory in all, since hundreds of logs may be opened at once.
import type { FileHandle } from "node:fs/promises";

const largeBytes = 512 * 1024;
const smallBytes = 16 * 1024;
const maxLargeReaders = 4;
const maxUnpacking = 8;

let largeReaders = 0;
let unpacking = 0;
const waitingToUnpack: (() => void)[] = [];

export function readAt(handle: FileHandle, position: number, length: number): Promise<Buffer> {
  return readInto(Buffer.allocUnsafe(length), handle, position);
}

/**
 * Reads a file to its end through reused buffers, so that memory does not depend on when garbage is collected. A reader
 * uses a small buffer for as long as other readers have all the large ones.
 */
export async function* readFrom(handle: FileHandle, start: number, expectedEnd: number): AsyncGenerator<Buffer> {
  const buffer = Buffer.allocUnsafe(Math.min(smallBytes, Math.max(2048, expectedEnd - start)));
  for (let position = start; ; ) {
    if (largeReaders < maxLargeReaders && expectedEnd - position > smallBytes) {
      position = yield* readAhead(handle, position, expectedEnd);
    }
    const bytes = await readInto(buffer, handle, position);
    if (bytes.length === 0) return;
    position += bytes.length;
    yield bytes;
  }
}

/** Fills one buffer while the other is parsed, and returns the offset that it reached. */
async function* readAhead(handle: FileHandle, start: number, end: number): AsyncGenerator<Buffer, number> {
  const length = Math.min(largeBytes, end - start);
  let [filling, spare] = [Buffer.allocUnsafe(length), Buffer.allocUnsafe(length)];
  let next: Promise<Buffer> | null = readInto(filling, handle, start);
  let position = start;
  largeReaders++;
  try {
    while (next !== null) {
      const bytes: Buffer = await next;
      if (bytes.length === 0) break;
      position += bytes.length;
      [filling, spare] = [spare, filling];
      next = position < end ? readInto(filling, handle, position) : null;
      // A failed read throws where it is awaited. If it never is, it must not become an unhandled rejection.
      next?.catch(() => {});
      yield bytes;
    }
    return position;
  } finally {
    largeReaders--;
  }
}

async function readInto(buffer: Buffer, handle: FileHandle, position: number): Promise<Buffer> {
  const { bytesRead } = await handle.read(buffer, 0, buffer.length, position);
  return buffer.subarray(0, bytesRead);
}

/** Makes a gzipped log wait for its turn to be read, since unpacking takes most of a megabyte however it is fed. */
export async function* inTurn<Item, Result>(reading: AsyncGenerator<Item, Result>): AsyncGenerator<Item, Result> {
  if (unpacking < maxUnpacking) unpacking++;
  else await new Promise<void>((resolve) => waitingToUnpack.push(resolve));
  try {
    return yield* reading;
  } finally {
    const next = waitingToUnpack.shift();
    if (next) next();
    else unpacking--;
  }
}
