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
  readonly #pageStarts = [{ line: 1, offset: 0 }];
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
    this.#cache.delete(this.#pageStarts.length - 1);
    let pageEnd = (this.#pageStarts.at(-1)?.offset ?? 0) + pageBytes;
    for (let at = bytes.indexOf(0x0a); at >= 0; at = bytes.indexOf(0x0a, at + 1)) {
      this.#newlines++;
      const offset = base + at + 1;
      if (offset < pageEnd) continue;
      this.#pageStarts.push({ line: this.#newlines + 1, offset });
      pageEnd = offset + pageBytes;
    }
    this.#endsMidLine = bytes.at(-1) !== 0x0a;
  }

  /** Returns a line's raw text, or an empty string past the end of the log. */
  line(number: number): string {
    const page = this.pageOf(number);
    const lines = this.#cache.get(page) ?? this.read(page).text.split("\n");
    if (!this.#cache.has(page) && this.#cache.size >= cachedPages) this.#cache.clear();
    this.#cache.set(page, lines);
    return lines[number - (this.#pageStarts[page]?.line ?? 1)] ?? "";
  }

  /** The number of the line that starts at a byte offset, or `null` until the log has been appended that far. */
  lineAt(offset: number): number | null {
    const start = this.#pageStarts.findLast((page) => page.offset <= offset);
    if (!start || offset > this.spool.size) return null;
    // Any bytes beyond `pageBytes` belong to the page's last line, so they need not be read to count lines.
    const bytes = this.spool.read(start.offset, Math.min(pageBytes, offset - start.offset));
    return start.line + bytes.filter((byte) => byte === 0x0a).length;
  }

  lastLineOf(page: number): number {
    return (this.#pageStarts[page + 1]?.line ?? this.lineCount + 1) - 1;
  }

  pageOf(line: number): number {
    let [low, high] = [0, this.#pageStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.#pageStarts[middle]?.line ?? 0) <= line) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Reads a page from the spool. Only its last line can be overlong, and that line is then cut. */
  read(page: number): Page {
    const { line, offset } = this.#pageStarts[page] ?? { line: 1, offset: 0 };
    const length = (this.#pageStarts[page + 1]?.offset ?? this.spool.size) - offset;
    const text = this.spool.read(offset, Math.min(length, pageBytes + maxLineBytes)).toString();
    return { firstLine: line, text: text.endsWith("\n") ? text.slice(0, -1) : text };
  }
}
