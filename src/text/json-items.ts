const [quote, backslash, openBrace, closeBrace, openBracket, closeBracket] = Buffer.from('"\\{}[]');

/**
 * Cuts the objects out of `{"key": [{…}, {…}], …}` as its chunks arrive, whatever its white space. They are handed over
 * as bytes, so that one that is known already need not be parsed again.
 */
export class JsonItems {
  readonly #onItem: (json: Buffer) => void;
  /**
   * The text around the objects, a character for each byte. As buffers, its many small pieces would keep the whole
   * reply in memory.
   */
  #frame = "";
  #item: Buffer[] | null = null;
  /** Whether the text starts as a JSON object. This is checked because a page of HTML has brackets too. */
  #isJson: boolean | undefined;
  #depth = 0;
  #isInString = false;
  #isEscaped = false;

  constructor(onItem: (json: Buffer) => void) {
    this.#onItem = onItem;
  }

  /** The text so far with a 0 for each object. It is JSON only if the whole text was. */
  get frame(): string {
    return Buffer.from(this.#frame, "latin1").toString();
  }

  /** Whether the text began as a JSON object that has not been closed. */
  get isCut(): boolean {
    return this.#depth > 0 && this.#isJson === true;
  }

  /** Reads the next chunk, and returns how many objects it completed. */
  push(bytes: Buffer): number {
    let [start, count] = [0, 0];
    this.#isJson ??= /\S/.test(bytes.toString("latin1")) ? /^\s*\{/.test(bytes.toString("latin1")) : undefined;
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (this.#isEscaped) this.#isEscaped = false;
      else if (byte === quote) this.#isInString = !this.#isInString;
      else if (this.#isInString) this.#isEscaped = byte === backslash;
      else if (byte === openBrace || byte === openBracket) {
        if (this.#depth++ !== 2 || !this.#isJson) continue;
        this.#frame += `${bytes.toString("latin1", start, at)}0`;
        [this.#item, start] = [[], at];
      } else if ((byte === closeBrace || byte === closeBracket) && --this.#depth === 2 && this.#item) {
        const end = bytes.subarray(start, at + 1);
        this.#onItem(this.#item.length > 0 ? Buffer.concat([...this.#item, end]) : end);
        [this.#item, start] = [null, at + 1];
        count++;
      }
    }
    if (this.#item) this.#item.push(Buffer.from(bytes.subarray(start)));
    else this.#frame += bytes.toString("latin1", start);
    return count;
  }
}
