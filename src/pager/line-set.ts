import type { Direction } from "../model/log-pages.ts";

/** Line numbers in rising order, at four bytes each. */
export class LineSet {
  size = 0;
  #lines = new Uint32Array(256);

  /** Forgets the given line and all later ones. */
  dropFrom(line: number): void {
    if ((this.#lines[this.size - 1] ?? 0) >= line) this.size = this.#countBelow(line);
  }

  add(line: number): void {
    if (this.size === this.#lines.length) {
      const larger = new Uint32Array(this.size * 2);
      larger.set(this.#lines);
      this.#lines = larger;
    }
    this.#lines[this.size++] = line;
  }

  step(line: number, direction: Direction): number | null {
    return this.#at(direction === 1 ? this.#countBelow(line + 1) : this.#countBelow(line) - 1);
  }

  ordinalOf(line: number): number | null {
    const index = this.#countBelow(line);
    return this.#at(index) === line ? index + 1 : null;
  }

  #at(index: number): number | null {
    return index < this.size ? (this.#lines[index] ?? null) : null;
  }

  #countBelow(line: number): number {
    let [low, high] = [0, this.size];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if ((this.#lines[middle] ?? 0) < line) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
