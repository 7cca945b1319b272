import type { Writable } from "node:stream";
import { oneLine } from "../text/sanitize.ts";
import { Output } from "./output.ts";

const maxHeldCharacters = 100_000;

/** Standard error. While the screen is up, whatever is said waits for it to go. */
export class Messages {
  readonly #stderr: Output;
  readonly #encode: (text: string) => string;
  readonly #said = new Set<string>();
  #held: string | null = null;

  constructor(stderr: Writable, encode: (text: string) => string) {
    this.#stderr = new Output(stderr, () => {});
    this.#encode = encode;
  }

  /** One line, and only once. */
  say(sentence: string): void {
    if (!this.#said.has(sentence)) this.relay(`copr-watch: ${this.#encode(oneLine(sentence))}\n`);
    this.#said.add(sentence);
  }

  /** The output of the user's own command, or a stack trace. */
  relay(text: string): void {
    if (this.#held === null) this.#stderr.write(text);
    else this.#held = (this.#held + text).slice(-maxHeldCharacters);
  }

  hold(): void {
    this.#held ??= "";
  }

  /** Resolves when everything has been written. */
  release(): Promise<void> {
    const held = this.#held ?? "";
    this.#held = null;
    return this.#stderr.write(held);
  }
}
