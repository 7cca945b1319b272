// Hundreds of logs may be opened at once, and what they hold while they are read must not add up.
import type { FileHandle } from "node:fs/promises";

const largeBytes = 512 * 1024;
const smallBytes = 16 * 1024;
const maxLargeBuffers = 4;
const maxUnpacking = 8;

let largeBuffers = 0;
let unpacking = 0;
const waitingToUnpack: (() => void)[] = [];

export async function readAt(handle: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/**
 * Reads to the end through one buffer, so that memory does not depend on when garbage is collected.
 * It is a small one for as long as others have all the large ones.
 */
export async function* readFrom(handle: FileHandle, start: number, expectedEnd: number): AsyncGenerator<Buffer> {
  let buffer = Buffer.allocUnsafe(Math.min(smallBytes, Math.max(2048, expectedEnd - start)));
  let isLarge = false;
  try {
    for (let position = start; ; ) {
      if (!isLarge && largeBuffers < maxLargeBuffers && expectedEnd - position > smallBytes) {
        isLarge = true;
        largeBuffers++;
        buffer = Buffer.allocUnsafe(Math.min(largeBytes, expectedEnd - position));
      }
      const { bytesRead } = await handle.read(buffer, 0, buffer.length, position);
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    if (isLarge) largeBuffers--;
  }
}

/** Unpacking takes most of a megabyte however it is fed, so gzipped logs wait for their turn. */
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
