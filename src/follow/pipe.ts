import type { Chunk, Follower, LogSource } from "./chunk.ts";
import { faultOfFile } from "./file.ts";
import { DamagedGzip, unpack } from "./gzip.ts";

/** A pipe has no end to catch up with until it closes, so a pause this long stands for one, as under `tail -f`. */
const quietMs = 1000;

/** A pipe can be followed only once. */
export function pipeSource(location: string, stream: AsyncIterable<Buffer>): LogSource {
  const follow = (): Follower => ({ chunks: readPipe(location, stream), hurry() {} });
  return { location, medium: "pipe", follow };
}

async function* readPipe(location: string, stream: AsyncIterable<Buffer>): AsyncGenerator<Chunk> {
  const text = unpack(stream);
  yield { kind: "start", offset: 0, location };
  try {
    for (let next = await text.next(); !next.done; ) {
      yield { kind: "data", bytes: next.value, share: null };
      const coming = text.next();
      if (!(await settlesWithin(coming, quietMs))) yield { kind: "caught-up", modifiedAt: Date.now() - quietMs };
      next = await coming;
    }
    yield { kind: "end", modifiedAt: null };
  } catch (error) {
    // A pipe cannot be tried again, so what it gave is all that there is.
    yield {
      kind: "end",
      modifiedAt: null,
      warning: (error instanceof DamagedGzip ? error : faultOfFile(error)).message,
    };
  }
}

function settlesWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    const settled = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(settled, settled);
  });
}
