import type { Writable } from "node:stream";
import type { Text } from "../report/reporter.ts";

/** A stream that may block or close, as a pipe to `less` or `head` does. */
export class Output {
  readonly #stream: Writable;
  #openWrites = 0;
  #pending: Promise<void> = Promise.resolve();

  constructor(stream: Writable, onClosed: (error: NodeJS.ErrnoException) => void) {
    this.#stream = stream;
    stream.on("error", onClosed);
  }

  get isBlocked(): boolean {
    return this.#openWrites > 0;
  }

  /** Resolves when this and all earlier text has been written, or has failed to be. */
  write(text: Text): Promise<void> {
    if (text === "") return this.#pending;
    const start = (): Promise<void> => this.#writeInTurn(typeof text === "string" ? [text] : text);
    this.#pending = this.#openWrites++ > 0 ? this.#pending.then(start) : start();
    return this.#pending;
  }

  async #writeInTurn(pieces: Iterable<string>): Promise<void> {
    for (const piece of pieces) {
      const error = await new Promise((resolve) => this.#stream.write(piece, resolve));
      if (error) break;
    }
    this.#openWrites--;
  }
}
