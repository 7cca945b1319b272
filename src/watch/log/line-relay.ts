import type { LogKind } from "../../model/vocabulary.ts";
import { LineBlocks, linesOf } from "../../text/line-blocks.ts";
import { cleanLine } from "../../text/sanitize.ts";

export type PrintLines = (lines: readonly string[]) => Promise<void>;

/** Passes on a builder log's lines for `--log`. Lines are held back until the content proves to be a builder log. */
export class LineRelay {
  readonly #print: PrintLines;
  #held: string[] = [];
  #blocks = this.#newBlocks();
  #hasPrinted = false;

  constructor(print: PrintLines) {
    this.#print = print;
  }

  restart(): void {
    this.#blocks = this.#newBlocks();
    this.#held = this.#hasPrinted ? ["copr-watch: the log starts again"] : [];
  }

  push(text: Buffer, kind: LogKind | null): Promise<void> {
    if (kind !== "backend") this.#blocks.push(text);
    return this.#release(kind);
  }

  end(kind: LogKind | null): Promise<void> {
    this.#blocks.flush();
    return this.#release(kind);
  }

  #newBlocks(): LineBlocks {
    return new LineBlocks((block) => {
      for (const line of linesOf(block)) this.#held.push(cleanLine(line));
    });
  }

  async #release(kind: LogKind | null): Promise<void> {
    if (kind === null || this.#held.length === 0) return;
    const lines = this.#held;
    this.#held = [];
    this.#hasPrinted ||= kind === "builder";
    if (kind === "builder") await this.#print(lines);
  }
}
