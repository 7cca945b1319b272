import { constants, createReadStream, fstatSync, openSync } from "node:fs";
import type { Clock } from "../time/clock.ts";
import type { Chunk, Follower, LogSource } from "./chunk.ts";
import { faultOfFile } from "./file/source.ts";
import { DamagedGzip, unpack } from "./gzip.ts";

/** A pipe has no end to catch up with until it closes, so a pause this long counts as caught up, as under `tail -f`. */
const quietMs = 1000;

export function pipeSource(location: string, stream: AsyncIterable<Buffer>, clock: Clock): LogSource {
  const follow = (): Follower => ({ chunks: readPipe(location, stream, clock), hurry() {} });
  return { location, canReread: false, isRemote: false, now: () => clock.now(), follow };
}

/**
 * Reads a FIFO, a shell's `<(…)` or a device. Node reads files on a thread that nothing can interrupt, and waits for
 * it before it exits, so whatever can stay silent is read through the event loop instead.
 */
export async function* readSpecialFile(path: string): AsyncGenerator<Buffer> {
  const [{ Socket }, { isatty, ReadStream }] = await Promise.all([import("node:net"), import("node:tty")]);
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  if (fstatSync(fd).isFIFO()) yield* new Socket({ fd, writable: false });
  else yield* isatty(fd) ? new ReadStream(fd) : createReadStream(path, { fd });
}

async function* readPipe(location: string, stream: AsyncIterable<Buffer>, clock: Clock): AsyncGenerator<Chunk> {
  const text = unpack(stream);
  yield { kind: "start", offset: 0, location };
  try {
    for (let next = await text.next(); !next.done; ) {
      yield { kind: "data", bytes: next.value, share: null };
      const coming = text.next();
      if (await isLate(coming, clock)) yield { kind: "caught-up", modifiedAt: clock.now() - quietMs };
      next = await coming;
    }
    yield { kind: "end", modifiedAt: null };
  } catch (error) {
    // A pipe cannot be tried again, so what it gave is all that there is.
    const { message } = error instanceof DamagedGzip ? error : faultOfFile(error);
    yield { kind: "end", modifiedAt: null, warning: message };
  }
}

function isLate(arrival: Promise<unknown>, clock: Clock): Promise<boolean> {
  return new Promise((resolve) => {
    const cancelTimer = clock.after(quietMs, () => resolve(true));
    const arrived = (): void => {
      cancelTimer();
      resolve(false);
    };
    arrival.then(arrived, arrived);
  });
}
