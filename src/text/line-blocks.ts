/** A longer line is cut here. Link commands, the longest lines of real builds, put nothing of interest later. */
export const maxLineBytes = 64 * 1024;

const newline = 0x0a;
const lineEnd = Buffer.from("\n");

/** Regroups chunks that end anywhere into blocks of whole lines, each block ending in a newline. */
export class LineBlocks {
  readonly #onBlock: (block: Buffer) => void;
  #partial: Buffer[] = [];
  #partialBytes = 0;
  #skipping: boolean;

  /** A block is valid only during the call. `midLine` drops what precedes the first newline. */
  constructor(onBlock: (block: Buffer) => void, midLine = false) {
    this.#onBlock = onBlock;
    this.#skipping = midLine;
  }

  push(bytes: Buffer): void {
    // No line inside a slice of this size can be too long, so only lines that cross slices need cutting.
    for (let start = 0; start < bytes.length; start += maxLineBytes) {
      this.#pushSlice(bytes.subarray(start, start + maxLineBytes));
    }
  }

  /** The line whose newline has not arrived. */
  get partialLine(): Buffer {
    return Buffer.concat(this.#partial);
  }

  /** Takes the partial line as whole. Should more of it arrive after all, that rest is dropped. */
  flush(): void {
    if (this.#partialBytes === 0) return;
    this.#completePartial();
    this.#skipping = true;
  }

  #pushSlice(slice: Buffer): void {
    let start = 0;
    if (this.#partialBytes > 0 || this.#skipping) {
      const end = slice.indexOf(newline);
      if (!this.#skipping) this.#keep(end < 0 ? slice : slice.subarray(0, end));
      if (end < 0) return;
      if (!this.#skipping) this.#completePartial();
      this.#skipping = false;
      start = end + 1;
    }
    const wholeEnd = Math.max(start, slice.lastIndexOf(newline) + 1);
    if (wholeEnd > start) this.#onBlock(slice.subarray(start, wholeEnd));
    this.#keep(slice.subarray(wholeEnd));
  }

  #keep(bytes: Buffer): void {
    const kept = bytes.subarray(0, maxLineBytes - this.#partialBytes);
    if (kept.length === 0) return;
    this.#partial.push(Buffer.from(kept));
    this.#partialBytes += kept.length;
  }

  #completePartial(): void {
    const line = Buffer.concat([...this.#partial, lineEnd]);
    this.#partial = [];
    this.#partialBytes = 0;
    this.#onBlock(line);
  }
}

/** The lines of a block, decoded, without their newlines. */
export function linesOf(block: Buffer): string[] {
  return block.toString("utf8", 0, block.length - 1).split("\n");
}
