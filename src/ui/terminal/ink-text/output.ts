import widestLine from "./width.ts";

type Transformer = (line: string, index: number) => string;

interface Piece {
  readonly x: number;
  readonly text: string;
}

/**
 * The bundle uses this class in place of Ink's `Output`, which paints each frame into a grid of one object per cell, at
 * some 70 ms for 200x50. Our text never overlaps and is cut to its width beforehand, so the pieces of a row can simply
 * be joined.
 */
export default class Output {
  readonly #rows: Piece[][];
  /** The row below the last that may be written, for each box that hides its overflow. */
  readonly #bottoms: number[] = [];

  constructor({ height }: { readonly height: number }) {
    this.#rows = Array.from({ length: height }, () => []);
  }

  write(x: number, y: number, text: string, { transformers }: { readonly transformers: readonly Transformer[] }): void {
    const bottom = Math.min(this.#rows.length, ...this.#bottoms);
    for (const [index, line] of text.split("\n").entries()) {
      if (line === "" || y + index >= bottom) continue;
      const styled = transformers.reduce((result, transform) => transform(result, index), line);
      this.#rows[y + index]?.push({ x, text: styled });
    }
  }

  clip({ y2 = Number.POSITIVE_INFINITY }: { readonly y2?: number }): void {
    this.#bottoms.push(y2);
  }

  unclip(): void {
    this.#bottoms.pop();
  }

  get(): { output: string; height: number } {
    return { output: this.#rows.map(join).join("\n"), height: this.#rows.length };
  }
}

function join(pieces: Piece[]): string {
  let [row, column] = ["", 0];
  for (const { x, text } of pieces.sort((a, b) => a.x - b.x)) {
    row += " ".repeat(Math.max(0, x - column)) + text;
    column = Math.max(x, column) + widestLine(text);
  }
  return row.trimEnd();
}
