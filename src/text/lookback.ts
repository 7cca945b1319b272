import { isBlank, type LogLine, toLogLine } from "./log-line.ts";

/**
 * How far back `before` reads. It is counted from the current line, so the result never depends on chunk boundaries.
 */
const reachBytes = 48 * 1024;

/**
 * Keeps the latest part of a log, so that earlier lines can be read on demand. The text is kept undecoded, with one
 * character for each byte.
 */
export class Lookback {
  #older = "";
  #newer = "";
  #block = "";
  #offset = 0;
  #lineNumber = 1;

  startBlock(block: string): void {
    this.#block = block;
  }

  endBlock(nextLineNumber: number): void {
    this.#newer += this.#block;
    if (this.#newer.length >= reachBytes) [this.#older, this.#newer] = [this.#newer, ""];
    this.#block = "";
    this.moveTo(0, nextLineNumber);
  }

  /** Sets the line being read, by its offset in the current block and its number. */
  moveTo(offset: number, lineNumber: number): void {
    this.#offset = offset;
    this.#lineNumber = lineNumber;
  }

  /**
   * Returns the lines before the one being read, oldest first: up to `count` that are not blank, with the blank ones
   * among them, and none before `firstLine`.
   */
  before(count: number, firstLine = 1): LogLine[] {
    const lines: LogLine[] = [];
    let wanted = count;
    for (const bytes of this.#backwards()) {
      const number = this.#lineNumber - lines.length - 1;
      if (wanted <= 0 || number < firstLine || lines.length >= count * 4) break;
      const line = toLogLine(number, Buffer.from(bytes, "latin1").toString());
      lines.push(line);
      if (!isBlank(line)) wanted--;
    }
    return lines.reverse();
  }

  *#backwards(): Generator<string> {
    let reach = reachBytes;
    for (const part of [this.#block.slice(0, this.#offset), this.#newer, this.#older]) {
      for (let end = part.length; end > 0; ) {
        if (reach <= 0) return;
        const start = end < 2 ? 0 : part.lastIndexOf("\n", end - 2) + 1;
        yield part.slice(start, end - 1);
        reach -= end - start;
        end = start;
      }
    }
  }
}
