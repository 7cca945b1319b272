const gramBytes = 4;
const stride = 3;
const tableBits = 18;

/** However a needle this long is aligned, one of the sampled grams lies wholly inside it. */
export const minNeedleBytes = gramBytes + stride - 1;

/** By character code. Build logs are mostly paths and flags, so capitals and most punctuation stand out. */
const rarities = new Uint8Array(128).fill(4).fill(1, 0x61, 0x7b);
for (const character of "etaoinsrlcdu/-._") rarities[character.charCodeAt(0)] = 0;
rarities[0x20] = 2;

/** What nearly every line of a verbose build holds. A false alarm costs as much as scanning a hundred bytes. */
const everyday =
  "/builddir/build/BUILD/ /usr/lib/rpm/redhat/ /usr/include/ -Werror=format-security -pipe -march -fstack-protection " +
  "-fexceptions In file included from function warning: unused static Building object Compiling directory " +
  "-c /usr/bin/ -fasynchronous-unwind-tables -m64 buffer status install test ";
const everydayGrams = new Set(Array.from(everyday, (_, start) => gramAt(everyday, start)));

export interface Hit<Tag> {
  /** Where the needle starts. */
  readonly offset: number;
  readonly tag: Tag;
}

interface Anchor<Tag> {
  readonly needle: string;
  readonly gram: number;
  /** Where in the needle its gram starts. */
  readonly shift: number;
  readonly tag: Tag;
}

/**
 * Finds hundreds of ASCII strings in one pass, several times faster than a regular expression can: it reads four
 * bytes at every third offset, and compares needles only where those bytes hash to a part of one.
 */
export class Needles<Tag> {
  /** For each hash, an index into the buckets; 0 where no needle has it. */
  readonly #table = new Uint16Array(1 << tableBits);
  readonly #buckets: Anchor<Tag>[][] = [[]];

  constructor(needles: Iterable<readonly [needle: string, tag: Tag]>) {
    for (const [needle, tag] of needles) {
      if (needle.length < minNeedleBytes) {
        throw new RangeError(`The needle "${needle}" is shorter than ${minNeedleBytes} bytes.`);
      }
      const first = rarestWindow(needle);
      for (let shift = first; shift < first + stride; shift++) {
        this.#add({ needle, gram: gramAt(needle, shift), shift, tag });
      }
    }
  }

  /** Every occurrence of every needle, from left to right, though overlapping ones can come in either order. */
  findIn(bytes: Buffer): Hit<Tag>[] {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const last = bytes.length - gramBytes;
    const hits: Hit<Tag>[] = [];
    const table = this.#table;
    for (let at = nextSuspect(view, table, 0, last); at <= last; at = nextSuspect(view, table, at + stride, last)) {
      const gram = view.getInt32(at, true);
      for (const anchor of this.#buckets[bucketAt(view, table, at)] ?? []) {
        const offset = at - anchor.shift;
        if (anchor.gram === gram && holdsAt(bytes, offset, anchor.needle)) hits.push({ offset, tag: anchor.tag });
      }
    }
    return hits;
  }

  #add(anchor: Anchor<Tag>): void {
    const slot = hash(anchor.gram);
    this.#table[slot] ||= this.#buckets.push([]) - 1;
    this.#buckets[this.#table[slot]]?.push(anchor);
  }
}

/** The hot loop. Testing four grams with one branch nearly halves its time. */
function nextSuspect(view: DataView, table: Uint16Array, from: number, last: number): number {
  let at = from;
  for (; at + 3 * stride <= last; at += 4 * stride) {
    const front = bucketAt(view, table, at) | bucketAt(view, table, at + stride);
    const back = bucketAt(view, table, at + 2 * stride) | bucketAt(view, table, at + 3 * stride);
    if ((front | back) !== 0) break;
  }
  while (at <= last && bucketAt(view, table, at) === 0) at += stride;
  return at;
}

function bucketAt(view: DataView, table: Uint16Array, at: number): number {
  return table[hash(view.getInt32(at, true))] ?? 0;
}

function hash(gram: number): number {
  return Math.imul(gram, 0x9e3779b1) >>> (32 - tableBits);
}

function gramAt(text: string, start: number): number {
  let gram = 0;
  for (let index = 0; index < gramBytes; index++) gram |= text.charCodeAt(start + index) << (8 * index);
  return gram;
}

function holdsAt(bytes: Buffer, offset: number, needle: string): boolean {
  for (let index = 0; index < needle.length; index++) {
    if (bytes[offset + index] !== needle.charCodeAt(index)) return false;
  }
  return true;
}

/** The start of the part of a needle that should raise the fewest false alarms: whose commonest gram is rarest. */
function rarestWindow(needle: string): number {
  let best = 0;
  let bestRarity = Number.NEGATIVE_INFINITY;
  let [first, second] = [rarityAt(needle, 0), rarityAt(needle, 1)];
  for (let start = 0; start + minNeedleBytes <= needle.length; start++) {
    const third = rarityAt(needle, start + 2);
    const rarity = Math.min(first, second, third);
    first = second;
    second = third;
    if (rarity <= bestRarity) continue;
    best = start;
    bestRarity = rarity;
  }
  return best;
}

function rarityAt(needle: string, start: number): number {
  let rarity = everydayGrams.has(gramAt(needle, start)) ? -20 : 0;
  for (let index = start; index < start + gramBytes; index++) rarity += rarities[needle.charCodeAt(index)] ?? 0;
  return rarity;
}
