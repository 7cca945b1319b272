import type { Writable } from "node:stream";

/** A stream that may block or close, as a pipe to `less` or `head` does. */
export class Output {
  readonly #stream: Writable;
  #pending: Promise<void> = Promise.resolve();

  constructor(stream: Writable, onClosed: (error: NodeJS.ErrnoException) => void) {
    this.#stream = stream;
    stream.on("error", onClosed);
  }

  get isBlocked(): boolean {
    return this.#stream.writableLength > 0;
  }

  /** Resolves when this and all earlier text has left, or can never leave. */
  write(text: string): Promise<void> {
    if (text !== "") this.#pending = new Promise((resolve) => this.#stream.write(text, () => resolve()));
    return this.#pending;
  }
}
