import { type Chunk, type LogSource, namingHeadBytes, type TailOnly, tailBytes } from "../chunk.ts";

/** A gzipped file must be unpacked to reach its end. Where only its tail is wanted, the middle need not be parsed too. */
export function withGzipTail(source: LogSource): LogSource {
  return {
    ...source,
    follow(options) {
      const follower = source.follow(options);
      return options.tailOnly ? { ...follower, chunks: dropMiddle(follower.chunks, options.tailOnly) } : follower;
    },
  };
}

async function* dropMiddle(chunks: AsyncIterable<Chunk>, { overBytes }: TailOnly): AsyncGenerator<Chunk> {
  let packed: { location: string; size: number; head: Buffer[]; tail: Buffer } | null = null;
  for await (const chunk of chunks) {
    if (packed && chunk.kind === "data") {
      const { bytes } = chunk;
      if (packed.size <= overBytes) packed.head.push(Buffer.from(bytes));
      packed.size += bytes.length;
      packed.tail = Buffer.concat(bytes.length < tailBytes ? [packed.tail, bytes] : [bytes]).subarray(-tailBytes);
      continue;
    }
    if (packed) {
      const { location, size, head, tail } = packed;
      yield { kind: "data", bytes: Buffer.concat(head, size > overBytes ? namingHeadBytes : size), share: null };
      if (size > overBytes) {
        yield { kind: "start", offset: size - tail.length, location };
        yield { kind: "data", bytes: tail, share: null };
      }
    }
    yield chunk;
    const isPacked = chunk.kind === "start" && chunk.plainFile === undefined;
    packed = isPacked ? { location: chunk.location, size: 0, head: [], tail: Buffer.alloc(0) } : null;
  }
}
