const utf16Marks: Readonly<Partial<Record<string, string>>> = { fffe: "utf-16le", feff: "utf-16be" };

/** Turns a log with a UTF-16 byte order mark, as PowerShell saves it, into UTF-8. Any other log passes through. */
export class Utf8Recoder {
  /** The UTF-16 decoder: `null` if none is needed, and `undefined` until the first two bytes have come. */
  #decoder: InstanceType<typeof TextDecoder> | null | undefined;
  #start = Buffer.alloc(0);

  get recodes(): boolean {
    return !!this.#decoder;
  }

  push(chunk: Buffer): Buffer {
    if (this.#decoder !== undefined) return this.#decode(chunk);
    const bytes = Buffer.concat([this.#start, chunk]);
    if (bytes.length < 2) {
      this.#start = bytes;
      return Buffer.alloc(0);
    }
    const encoding = utf16Marks[bytes.toString("hex", 0, 2)];
    this.#decoder = encoding ? new TextDecoder(encoding) : null;
    return this.#decode(bytes);
  }

  #decode(bytes: Buffer): Buffer {
    return this.#decoder ? Buffer.from(this.#decoder.decode(bytes, { stream: true })) : bytes;
  }
}
