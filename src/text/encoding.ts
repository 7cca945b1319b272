/** Turns a log saved as UTF-16, as PowerShell and Notepad do, into UTF-8. Any other log passes through untouched. */
export class Utf8Recoder {
  #undecided: Buffer | null = Buffer.alloc(0);
  #decoder: InstanceType<typeof TextDecoder> | null = null;

  get recodes(): boolean {
    return this.#decoder !== null;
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
    }
    return this.#decoder ? Buffer.from(this.#decoder.decode(bytes, { stream: true })) : bytes;
  }
}

/** By the byte order mark, or else by the zero halves of two ASCII characters. */
function utf16Order([a, b, c, d]: Buffer): "utf-16le" | "utf-16be" | null {
  if ((a === 0xff && b === 0xfe) || (a && !b && c && !d)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (!a && b && !c && d)) return "utf-16be";
  return null;
}
