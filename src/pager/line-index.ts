import type { Spool } from "../follow/spool.ts";
import { maxLineBytes } from "../text/line-blocks.ts";

const pageBytes = 64 * 1024;

export interface Page {
  readonly firstLine: number;
  readonly text: string;
}

/** Finds any line of a spooled log by remembering where one line in every 64 kB starts. */
export class LineIndex {
  readonly spool: Spool;
  readonly #starts = [{ line: 1, offset: 0 }];
  #newlines = 0;
  #endsMidLine = false;

  constructor(spool: Spool) {
    this.spool = spool;
  }

  get lineCount(): number {
    return this.#newlines + Number(this.#endsMidLine);
  }

  get pageCount(): number {
    return this.#starts.length;
  }

  append(bytes: Buffer): void {
    const base = this.spool.size;
    this.spool.append(bytes);
    if (this.spool.size === base) return;
    let pageEnd = (this.#starts.at(-1)?.offset ?? 0) + pageBytes;
    for (let at = bytes.indexOf(0x0a); at >= 0; at = bytes.indexOf(0x0a, at + 1)) {
      this.#newlines++;
      const offset = base + at + 1;
      if (offset < pageEnd) continue;
      this.#starts.push({ line: this.#newlines + 1, offset });
      pageEnd = offset + pageBytes;
    }
    this.#endsMidLine = bytes.at(-1) !== 0x0a;
  }

  pageOf(line: number): number {
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.#starts[middle]?.line ?? 0) <= line) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Only a page's last line can be overlong, and it is cut. */
  read(page: number): Page {
    const { line, offset } = this.#starts[page] ?? { line: 1, offset: 0 };
    const length = (this.#starts[page + 1]?.offset ?? this.spool.size) - offset;
    const text = this.spool.read(offset, Math.min(length, pageBytes + maxLineBytes)).toString();
    return { firstLine: line, text: text.endsWith("\n") ? text.slice(0, -1) : text };
  }
}
