/** Fewer carriage returns than this with no newline may be a progress bar that is being drawn. */
const leastBareReturns = 20;

/**
 * Turns a log saved as UTF-16, as PowerShell and Notepad do, or with bare carriage returns for line ends, into UTF-8
 * with newlines. Any other log passes through untouched.
 */
export class Utf8Recoder {
  #undecided: Buffer | null = Buffer.alloc(0);
  #decoder: InstanceType<typeof TextDecoder> | null = null;
  #hasBareReturns = false;

  get recodes(): boolean {
    return this.#decoder !== null || this.#hasBareReturns;
  }

  push(chunk: Buffer): Buffer {
    let bytes = chunk;
    if (this.#undecided) {
      if (this.#undecided.length > 0) bytes = Buffer.concat([this.#undecided, chunk]);
      if (bytes.length < 4) {
        this.#undecided = Buffer.from(bytes);
        return Buffer.alloc(0);
      }
      this.#undecided = null;
      const encoding = utf16Order(bytes);
      if (encoding) this.#decoder = new TextDecoder(encoding);
      else
        this.#hasBareReturns = !bytes.includes(0x0a) && bytes.toString("latin1").split("\r").length > leastBareReturns;
    }
    if (this.#hasBareReturns) return Buffer.from(bytes.map((byte) => (byte === 0x0d ? 0x0a : byte)));
    return this.#decoder ? Buffer.from(this.#decoder.decode(bytes, { stream: true })) : bytes;
  }
}

/** By the byte order mark, or else by the zero halves of two ASCII characters. */
function utf16Order([a, b, c, d]: Buffer): "utf-16le" | "utf-16be" | null {
  if ((a === 0xff && b === 0xfe) || (a && !b && c && !d)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (!a && b && !c && d)) return "utf-16be";
  return null;
}
