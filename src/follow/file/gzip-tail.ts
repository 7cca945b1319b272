import { type Chunk, type LogSource, namingHeadBytes, type TailOnly, tailBytes } from "../chunk.ts";

/**
 * Makes a source honour `tailOnly` for gzipped files. Such a file must be unpacked to reach its end, but its middle
 * need not be parsed.
 */
export function withGzipTail(source: LogSource): LogSource {
  return {
    ...source,
    follow(options) {
      const follower = source.follow(options);
      return options.tailOnly
        ? { ...follower, chunks: dropMiddle(follower.chunks, options.tailOnly, options.signal) }
        : follower;
    },
  };
}

async function* dropMiddle(
  chunks: AsyncIterable<Chunk>,
  { overBytes }: TailOnly,
  signal: AbortSignal,
): AsyncGenerator<Chunk> {
  let packed: { location: string; size: number; held: Buffer[]; tail: Buffer } | null = null;
  for await (const chunk of chunks) {
    if (signal.aborted) return;
    if (packed && chunk.kind === "data") {
      const { bytes } = chunk;
      // The head goes out at once: it names the build, which may be all that is wanted of this log.
      const head = bytes.subarray(0, Math.max(0, namingHeadBytes - packed.size));
      if (head.length > 0) yield { ...chunk, bytes: head };
      if (packed.size <= overBytes) packed.held.push(Buffer.from(bytes.subarray(head.length)));
      packed.size += bytes.length;
      slideIn(packed.tail, bytes);
      continue;
    }
    if (packed) {
      const { location, size, held } = packed;
      const tail = packed.tail.subarray(Math.max(0, tailBytes - size));
      if (size > overBytes) yield { kind: "start", offset: size - tail.length, location };
      yield { kind: "data", bytes: size > overBytes ? tail : Buffer.concat(held), share: null };
    }
    yield chunk;
    const isPacked = chunk.kind === "start" && chunk.plainFile === undefined;
    packed = isPacked ? { location: chunk.location, size: 0, held: [], tail: Buffer.alloc(tailBytes) } : null;
  }
}

/** Appends bytes to a fixed-size `window`, and drops as many from its start. */
function slideIn(window: Buffer, bytes: Buffer): void {
  const added = bytes.subarray(-window.length);
  window.copyWithin(0, added.length).set(added, window.length - added.length);
}
