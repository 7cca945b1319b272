import stringWidth from "./width.ts";

type Transformer = (line: string, index: number) => string;

/**
 * Bundled in place of Ink's `Output`, which paints each frame into a grid of one object per cell, at some 70 ms for
 * 200x50. Our text never overlaps and is never clipped, and comes from left to right, so rows can simply be joined.
 */
export default class Output {
  readonly #rows: string[];

  constructor({ height }: { readonly height: number }) {
    this.#rows = Array.from({ length: height }, () => "");
  }

  write(x: number, y: number, text: string, { transformers }: { readonly transformers: readonly Transformer[] }): void {
    for (const [index, line] of text.split("\n").entries()) {
      const row = this.#rows[y + index];
      if (row === undefined) continue;
      const gap = " ".repeat(Math.max(0, x - stringWidth(row)));
      this.#rows[y + index] = row + gap + transformers.reduce((styled, transform) => transform(styled, index), line);
    }
  }

  get(): { output: string; height: number } {
    return { output: this.#rows.map((row) => row.trimEnd()).join("\n"), height: this.#rows.length };
  }
}
