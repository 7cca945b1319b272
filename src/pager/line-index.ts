import type { Spool } from "../follow/spool.ts";
import { maxLineBytes } from "../text/line-blocks.ts";

const pageBytes = 64 * 1024;
const cachedPages = 4;

interface Page {
  readonly firstLine: number;
  readonly text: string;
}

/** Finds any line of a spooled log by remembering where one line in every 64 kB starts. */
export class LineIndex {
  readonly spool: Spool;
  readonly #starts = [{ line: 1, offset: 0 }];
  readonly #cache = new Map<number, readonly string[]>();
  #newlines = 0;
  #endsMidLine = false;

  constructor(spool: Spool) {
    this.spool = spool;
  }

  get lineCount(): number {
    return this.#newlines + Number(this.#endsMidLine);
  }

  append(bytes: Buffer): void {
    const base = this.spool.size;
    this.spool.append(bytes);
    if (this.spool.size === base) return;
    this.#cache.delete(this.#starts.length - 1);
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

  /** As it is in the log; empty past the end. */
  line(number: number): string {
    const page = this.pageOf(number);
    const lines = this.#cache.get(page) ?? this.read(page).text.split("\n");
    if (!this.#cache.has(page) && this.#cache.size >= cachedPages) this.#cache.clear();
    this.#cache.set(page, lines);
    return lines[number - (this.#starts[page]?.line ?? 1)] ?? "";
  }

  /** The number of the line that starts at a byte; `null` until that has been appended. */
  lineAt(offset: number): number | null {
    const start = this.#starts.findLast((page) => page.offset <= offset);
    if (!start || offset > this.spool.size) return null;
    // What is past a page's own size is part of its last line.
    const bytes = this.spool.read(start.offset, Math.min(pageBytes, offset - start.offset));
    return start.line + bytes.filter((byte) => byte === 0x0a).length;
  }

  lastLineOf(page: number): number {
    return (this.#starts[page + 1]?.line ?? this.lineCount + 1) - 1;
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
