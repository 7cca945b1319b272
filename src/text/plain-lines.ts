import { type LogLine, maxWholeLength } from "./log-line.ts";

/** V8 keeps a string alive for as long as a slice of it lives, so lines are sliced from pieces and not from a block. */
const pieceBytes = 2048;
const space = 0x20;

/**
 * Makes the lines of one block that need no decoding, cleaning or shortening, as `toLogLine` would make them.
 * That takes a fifth off the time for a log that is dense with shell traces.
 */
export class PlainLines {
  readonly #block: Buffer;
  readonly #view: DataView;
  #piece = "";
  #pieceStart = 0;

  constructor(block: Buffer) {
    this.#block = block;
    this.#view = new DataView(block.buffer, block.byteOffset, block.length);
  }

  /**
   * Returns the line from `start` to `end`, whose prefixes end at `content`, or `null` if it needs `toLogLine`. Lines
   * must be asked for in order.
   */
  at(number: number, start: number, content: number, end: number): LogLine | null {
    if (end - start > maxWholeLength || this.#block[end - 1] === space) return null;
    if (!isPrintable(this.#view, start, end)) return null;
    if (end > this.#pieceStart + this.#piece.length) {
      this.#piece = this.#block.toString("latin1", start, Math.max(end, start + pieceBytes));
      this.#pieceStart = start;
    }
    const shown = this.#piece.slice(start - this.#pieceStart, end - this.#pieceStart);
    return { number, shown, text: shown.slice(content - start) };
  }
}

/**
 * Whether all bytes are from 0x20 to 0x7e. Four are tested at once, since a regular expression would take 7 % of the
 * time for a log that is dense with shell traces.
 */
function isPrintable(view: DataView, start: number, end: number): boolean {
  if (end - start < 4) return false;
  let highBits = 0;
  for (let at = start; at < end; at += 4) {
    const four = view.getInt32(Math.min(at, end - 4), true);
    // The high bit of a byte is set by the first term if it is too low, and by either if it is too high.
    highBits |= (four - 0x20202020) | (four + 0x01010101);
  }
  return (highBits & 0x80808080) === 0;
}
