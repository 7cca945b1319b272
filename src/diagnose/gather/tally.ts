import { maxFindings } from "../../model/cause.ts";
import { detach } from "../../text/sanitize.ts";
import type { Sighting } from "../sighting.ts";

/** Once this many names are remembered, a new name is compared only with the one before it. */
const maxRememberedNames = 20_000;
const maxNameLength = 300;

/** A thing that failed, and the first line that named it. */
export interface Item {
  readonly name: string;
  readonly sighting: Sighting;
}

/** Counts distinct names, and keeps the items for the first `maxFindings` of them. */
export class Tally {
  items: Item[] = [];
  count = 0;
  #names = new Set<string>();
  #lastName: string | null = null;

  /** Every name that was counted, or `null` where there were too many to remember. */
  get names(): string[] | null {
    return this.count === this.#names.size ? [...this.#names] : null;
  }

  copy(): Tally {
    const copy = new Tally();
    copy.items = [...this.items];
    copy.count = this.count;
    // A full set never changes again, so the copy can share it.
    copy.#names = this.#names.size < maxRememberedNames ? new Set(this.#names) : this.#names;
    copy.#lastName = this.#lastName;
    return copy;
  }

  /** Counts a name if it is new, and returns whether its item is kept. `makeSighting` is called only in that case. */
  add(wholeName: string, makeSighting: () => Sighting): boolean {
    const name = wholeName.slice(0, maxNameLength);
    const isFull = this.#names.size >= maxRememberedNames;
    if (name === this.#lastName || (!isFull && this.#names.has(name))) return false;
    this.#lastName = name;
    this.count++;
    if (!isFull) this.#names.add(detach(name));
    if (this.items.length >= maxFindings) return false;
    this.items.push({ name, sighting: makeSighting() });
    return true;
  }
}
