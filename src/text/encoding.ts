const newline = 0x0a;
const carriageReturn = 0x0d;
const nothing = Buffer.alloc(0);

/** A progress bar draws one line again and again, so it takes lines that open with this many different words. */
const leastOpeningWords = 5;
/** Carriage returns that have not shown themselves to end lines within this many bytes do not. */
const maxHeldBytes = 16 * 1024;

/**
 * Turns a log saved as UTF-16, as PowerShell and Notepad do, or with bare carriage returns for line ends, into UTF-8
 * with newlines. Any other log passes through untouched. Bytes are held back until the bytes alone tell which it is.
 */
export class Utf8Recoder {
  #form: "unknown" | "first-line" | "plain" | "bare-returns" | InstanceType<typeof TextDecoder> = "unknown";
  #held: Buffer = nothing;

  get recodes(): boolean {
    return this.#form === "bare-returns" || typeof this.#form !== "string";
  }

  push(chunk: Buffer): Buffer {
    const bytes = this.#held.length === 0 ? chunk : Buffer.concat([this.#held, chunk]);
    this.#held = nothing;
    if (this.#form === "unknown") {
      if (bytes.length < 4) return this.#holdFrom(0, bytes);
      const encoding = utf16Order(bytes);
      this.#form = encoding ? new TextDecoder(encoding) : "first-line";
    }
    if (this.#form === "first-line") {
      const firstReturn = bytes.includes(carriageReturn) ? bytes.indexOf(carriageReturn) : bytes.length;
      const firstEnd = bytes.includes(newline) ? bytes.indexOf(newline) : bytes.length;
      const overwritten = bytes.subarray(firstReturn, Math.min(firstEnd, firstReturn + maxHeldBytes));
      if (hasManyLines(overwritten)) this.#form = "bare-returns";
      else if (firstEnd < bytes.length || overwritten.length === maxHeldBytes) this.#form = "plain";
      else return this.#holdFrom(firstReturn, bytes);
    }
    if (this.#form === "plain") return bytes;
    if (this.#form === "bare-returns")
      return Buffer.from(bytes.map((byte) => (byte === carriageReturn ? newline : byte)));
    return Buffer.from(this.#form.decode(bytes, { stream: true }));
  }

  #holdFrom(start: number, bytes: Buffer): Buffer {
    this.#held = Buffer.from(bytes.subarray(start));
    return bytes.subarray(0, start);
  }
}

function hasManyLines(bytes: Buffer): boolean {
  const wholeLines = bytes.toString("latin1").split("\r").slice(0, -1);
  return new Set(wholeLines.flatMap((line) => /[A-Za-z]{2,}/.exec(line) ?? [])).size >= leastOpeningWords;
}

/** By the byte order mark, or else by the zero halves of two ASCII characters. */
function utf16Order([a, b, c, d]: Buffer): "utf-16le" | "utf-16be" | null {
  if ((a === 0xff && b === 0xfe) || (a && !b && c && !d)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (!a && b && !c && d)) return "utf-16be";
  return null;
}
