import { isBlank, type LogLine, toLogLine } from "./log-line.ts";

/** How far back a look reaches. It is counted from where the look starts, so chunk boundaries never show. */
const reachBytes = 48 * 1024;

/** The latest part of a log, undecoded: one character for each byte. */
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

  /** The line being read starts here in the block. */
  moveTo(offset: number, lineNumber: number): void {
    this.#offset = offset;
    this.#lineNumber = lineNumber;
  }

  /** The lines before the one being read, oldest first: `count` that are not blank, and none before `firstLine`. */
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
