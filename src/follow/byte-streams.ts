interface Peeked {
  readonly start: Buffer;
  /** The whole stream, `start` included. */
  readonly stream: AsyncIterable<Buffer>;
}

/** Reads at least `length` bytes of a stream, or all of a shorter one, without losing them for the next reader. */
export async function peek(source: AsyncIterable<Buffer>, length: number): Promise<Peeked> {
  const iterator = source[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (start.length < length) {
    const next = await iterator.next();
    if (next.done) break;
    start = Buffer.concat([start, next.value]);
  }
  async function* replay(): AsyncGenerator<Buffer> {
    try {
      if (start.length > 0) yield start;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { start, stream: replay() };
}

/** Passes a stream on and counts its bytes. For gzip, the packed bytes are what tells how much of the file is read. */
export class CountedStream implements AsyncIterable<Buffer> {
  byteCount = 0;
  readonly #source: AsyncIterable<Buffer>;

  constructor(source: AsyncIterable<Buffer>) {
    this.#source = source;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    for await (const bytes of this.#source) {
      this.byteCount += bytes.length;
      yield bytes;
    }
  }
}
