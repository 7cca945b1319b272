const [quote, backslash, openBrace, closeBrace, openBracket, closeBracket] = Buffer.from('"\\{}[]');
const placeholder = Buffer.from("0");

/**
 * Cuts the objects out of `{"key": [{…}, {…}], …}` as its chunks arrive, whatever its white space. They are handed over
 * as bytes, so that one that is known already need not be parsed again.
 */
export class JsonItems {
  readonly #onItem: (json: Buffer) => void;
  readonly #frame: Buffer[] = [];
  #item: Buffer[] | null = null;
  /** A page of HTML has brackets too. */
  #isJson: boolean | undefined;
  #depth = 0;
  #isInString = false;
  #isEscaped = false;

  constructor(onItem: (json: Buffer) => void) {
    this.#onItem = onItem;
  }

  /** The text so far with a 0 for each object. It is JSON only if the whole text was. */
  get frame(): string {
    return Buffer.concat(this.#frame).toString();
  }

  /** It began as a JSON object, and that is still open. */
  get isCut(): boolean {
    return this.#depth > 0 && this.#isJson === true;
  }

  /** Returns how many objects it completed. */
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
        this.#frame.push(Buffer.concat([bytes.subarray(start, at), placeholder]));
        [this.#item, start] = [[], at];
      } else if ((byte === closeBrace || byte === closeBracket) && --this.#depth === 2 && this.#item) {
        this.#onItem(Buffer.concat([...this.#item, bytes.subarray(start, at + 1)]));
        [this.#item, start] = [null, at + 1];
        count++;
      }
    }
    (this.#item ?? this.#frame).push(Buffer.from(bytes.subarray(start)));
    return count;
  }
}
