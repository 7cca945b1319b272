import { type LogLine, maxWholeLength } from "./log-line.ts";

/** V8 keeps a string alive for as long as a slice of it lives, so lines are sliced from pieces and not from a block. */
const pieceBytes = 2048;
const notPlain = /[^ -~]/;

/**
 * Makes the lines of one block that need no decoding, cleaning or shortening, as `toLogLine` would make them.
 * That takes a fifth off the time for a log that is dense with shell traces.
 */
export class PlainLines {
  readonly #block: Buffer;
  #piece = "";
  #pieceStart = 0;

  constructor(block: Buffer) {
    this.#block = block;
  }

  /** `null` for any other line. Its prefixes end at `content`. Lines are asked for in their order. */
  at(number: number, start: number, content: number, end: number): LogLine | null {
    if (end - start > maxWholeLength || this.#block[end - 1] === 0x20) return null;
    if (end > this.#pieceStart + this.#piece.length) {
      this.#piece = this.#block.toString("latin1", start, Math.max(end, start + pieceBytes));
      this.#pieceStart = start;
    }
    const shown = this.#piece.slice(start - this.#pieceStart, end - this.#pieceStart);
    return notPlain.test(shown) ? null : { number, shown, text: shown.slice(content - start) };
  }
}
