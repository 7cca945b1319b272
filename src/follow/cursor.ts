const headBytes = 256;
const keptBytes = 1024;

/** Thrown when a log no longer holds the bytes that were read from it. */
export class Rewritten extends Error {}

/**
 * How far a log has been read, and enough of what was read to notice another log in its place.
 * Copr refills `builder-live.log` from the top when it reconnects, and the refill can overtake a reader between polls.
 */
export class Cursor {
  offset: number;
  #head: Buffer = Buffer.alloc(0);
  #recent: Buffer = Buffer.alloc(0);

  constructor(offset = 0) {
    this.offset = offset;
  }

  /** Makes a cursor that stands after the first `size` bytes of a log. `read` must be able to fetch any of them. */
  static after(size: number, read: (offset: number, length: number) => Buffer): Cursor {
    const cursor = new Cursor(size);
    cursor.#head = read(0, headBytes);
    cursor.#recent = read(Math.max(0, size - keptBytes), keptBytes);
    return cursor;
  }

  /** The first bytes of the log; none if it was joined at its tail. */
  get head(): Buffer {
    return this.#head;
  }

  /** The last bytes read. */
  get recent(): Buffer {
    return this.#recent;
  }

  advance(bytes: Buffer): void {
    if (this.#head.length === this.offset && this.offset < headBytes) {
      this.#head = Buffer.concat([this.#head, bytes.subarray(0, headBytes - this.offset)]);
    }
    this.#recent = Buffer.concat([this.#recent, bytes.subarray(-keptBytes)]).subarray(-keptBytes);
    this.offset += bytes.length;
  }

  /** Yields what is new in a stream that starts at `position`, and throws `Rewritten` if the old part differs. */
  async *resume(stream: AsyncIterable<Buffer>, position: number): AsyncGenerator<Buffer> {
    let at = position;
    for await (const bytes of stream) {
      const old = bytes.subarray(0, this.offset - at);
      if (!agrees(old, at, this.#head, 0) || !agrees(old, at, this.#recent, this.offset - this.#recent.length)) {
        throw new Rewritten();
      }
      at += bytes.length;
      if (old.length === bytes.length) continue;
      const fresh = bytes.subarray(old.length);
      this.advance(fresh);
      yield fresh;
    }
    if (at < this.offset) throw new Rewritten();
  }
}

/** Whether two pieces of one file are equal where they overlap. */
function agrees(one: Buffer, oneStart: number, other: Buffer, otherStart: number): boolean {
  const from = Math.max(oneStart, otherStart);
  const to = Math.min(oneStart + one.length, otherStart + other.length);
  return from >= to || one.compare(other, from - otherStart, to - otherStart, from - oneStart, to - oneStart) === 0;
}
