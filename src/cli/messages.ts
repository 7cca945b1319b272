import type { Writable } from "node:stream";
import { oneLine } from "../text/sanitize.ts";
import { Output } from "./output.ts";

const maxHeldCharacters = 100_000;

/** Writes to standard error. While the screen is up, messages are held until it closes. */
export class Messages {
  readonly #stderr: Output;
  readonly #encode: (text: string) => string;
  readonly #said = new Set<string>();
  #held: string | null = null;

  constructor(stderr: Writable, encode: (text: string) => string) {
    this.#stderr = new Output(stderr, () => {});
    this.#encode = encode;
  }

  /** Prints a sentence as one line, unless it has been printed before. */
  say(sentence: string): void {
    if (!this.#said.has(sentence)) this.relay(`copr-watch: ${this.#encode(oneLine(sentence))}\n`);
    this.#said.add(sentence);
  }

  /** Passes text on unchanged, such as the output of the user's own command or a stack trace. */
  relay(text: string): void {
    if (this.#held === null) this.#stderr.write(text);
    else this.#held = (this.#held + text).slice(-maxHeldCharacters);
  }

  hold(): void {
    this.#held ??= "";
  }

  /** Writes what was held and stops holding. Resolves when everything has been written. */
  release(): Promise<void> {
    const held = this.#held ?? "";
    this.#held = null;
    return this.#stderr.write(held);
  }
}
