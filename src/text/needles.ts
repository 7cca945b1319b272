/** A gram is this many consecutive bytes, read as one integer. */
const gramBytes = 4;
/** The search reads one gram at every offset that is a multiple of this. */
const stride = 3;
/** A larger table misses the cache more often, and a smaller one raises more false alarms. */
const tableBits = 17;

/** However a needle this long is aligned, one of the sampled grams lies wholly inside it. */
export const minNeedleBytes = gramBytes + stride - 1;

/**
 * How rare each character is, by its code. Build logs are mostly paths and flags, so capitals and most punctuation
 * stand out.
 */
const rarities = new Uint16Array(128).fill(4).fill(1, 0x61, 0x7b);
for (const character of "etaoinsrlcdu/-._") rarities[character.charCodeAt(0)] = 0;
rarities[0x20] = 2;

/**
 * Text that nearly every line of a verbose build holds. Its grams are avoided, because a false alarm costs as much as
 * scanning a hundred bytes.
 */
const commonText =
  "/builddir/build/BUILD/ /usr/lib/rpm/redhat/ /usr/include/ -Werror=format-security -pipe -march -fstack-protection " +
  "-fexceptions In file included from function warning: unused static Building object Compiling directory " +
  "-c /usr/bin/ -fasynchronous-unwind-tables -m64 buffer status install test ";
const commonGrams = new Set(Array.from(commonText, (_, start) => gramAt(commonText, start)));

export interface Hit<Tag> {
  /** Where the needle starts. */
  readonly offset: number;
  readonly tag: Tag;
}

/** One gram of a needle, by which the table finds that needle. */
interface Anchor<Tag> {
  readonly needle: string;
  /** Where in the needle the anchor's gram starts. */
  readonly shift: number;
  /** The needle's first and last gram, which settle nearly every false alarm. */
  readonly head: number;
  readonly tail: number;
  readonly tailShift: number;
  readonly tag: Tag;
  /** The next anchor with the same hash. */
  readonly next: Anchor<Tag> | undefined;
}

/**
 * Finds hundreds of ASCII strings in one pass, several times faster than a regular expression can: it reads four
 * bytes at every third offset, and compares needles only where those bytes hash to a part of one.
 */
export class Needles<Tag> {
  /** For each hash, an index into the anchors; 0 where no needle has it. */
  readonly #table = new Uint16Array(1 << tableBits);
  readonly #anchors: (Anchor<Tag> | undefined)[] = [undefined];

  constructor(needles: Iterable<readonly [needle: string, tag: Tag]>) {
    for (const [needle, tag] of needles) {
      if (needle.length < minNeedleBytes) {
        throw new RangeError(`The needle "${needle}" is shorter than ${minNeedleBytes} bytes.`);
      }
      const first = rarestWindow(needle);
      const tailShift = needle.length - gramBytes;
      const head = gramAt(needle, 0);
      const tail = gramAt(needle, tailShift);
      for (let shift = first; shift < first + stride; shift++) {
        const slot = hash(gramAt(needle, shift));
        const next = this.#anchors[this.#table[slot] ?? 0];
        this.#table[slot] = this.#anchors.push({ needle, shift, head, tail, tailShift, tag, next }) - 1;
      }
    }
  }

  /** Every occurrence of every needle, from left to right, though overlapping ones can come in either order. */
  findIn(bytes: Buffer): Hit<Tag>[] {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const last = bytes.length - gramBytes;
    const hits: Hit<Tag>[] = [];
    const table = this.#table;
    for (let at = nextCandidate(view, table, 0, last); at <= last; at = nextCandidate(view, table, at + stride, last)) {
      const index = table[hash(view.getInt32(at, true))] ?? 0;
      for (let anchor = this.#anchors[index]; anchor !== undefined; anchor = anchor.next) {
        const offset = at - anchor.shift;
        if (offset < 0 || offset + anchor.tailShift > last) continue;
        if (view.getInt32(offset, true) !== anchor.head) continue;
        if (view.getInt32(offset + anchor.tailShift, true) !== anchor.tail) continue;
        if (holdsMiddle(bytes, offset, anchor.needle)) hits.push({ offset, tag: anchor.tag });
      }
    }
    return hits;
  }
}

/**
 * The hot loop: finds the next offset whose gram is in the table. Four tests a round take half the time of one, and a
 * local function takes a sixth less than a shared one.
 */
function nextCandidate(view: DataView, table: Uint16Array, from: number, last: number): number {
  const isCandidate = (at: number): boolean => table[hash(view.getInt32(at, true))] !== 0;
  let at = from;
  for (; at + 3 * stride <= last; at += 4 * stride) {
    if (isCandidate(at)) return at;
    if (isCandidate(at + stride)) return at + stride;
    if (isCandidate(at + 2 * stride)) return at + 2 * stride;
    if (isCandidate(at + 3 * stride)) return at + 3 * stride;
  }
  while (at <= last && !isCandidate(at)) at += stride;
  return at;
}

function hash(gram: number): number {
  return Math.imul(gram, 0x9e3779b1) >>> (32 - tableBits);
}

function gramAt(text: string, start: number): number {
  const front = text.charCodeAt(start) | (text.charCodeAt(start + 1) << 8);
  return front | (text.charCodeAt(start + 2) << 16) | (text.charCodeAt(start + 3) << 24);
}

function holdsMiddle(bytes: Buffer, offset: number, needle: string): boolean {
  for (let index = gramBytes; index < needle.length - gramBytes; index++) {
    if (bytes[offset + index] !== needle.charCodeAt(index)) return false;
  }
  return true;
}

/**
 * Returns where the part of a needle starts that should raise the fewest false alarms, which is the part whose
 * commonest gram is rarest.
 */
function rarestWindow(needle: string): number {
  let best = 0;
  let bestRarity = Number.NEGATIVE_INFINITY;
  let gram = 0;
  let sum = 0;
  let first = 0;
  let second = 0;
  // This runs over every needle at each start-up, so the gram and the sum of its rarities are updated, not recomputed.
  for (let end = 1; end <= needle.length; end++) {
    const code = needle.charCodeAt(end - 1);
    sum += (rarities[code] ?? 0) - (end > gramBytes ? (rarities[gram & 0xff] ?? 0) : 0);
    gram = (gram >>> 8) | (code << 24);
    const third = commonGrams.has(gram) ? sum - 20 : sum;
    if (end >= minNeedleBytes && first > bestRarity && second > bestRarity && third > bestRarity) {
      best = end - minNeedleBytes;
      bestRarity = Math.min(first, second, third);
    }
    first = second;
    second = third;
  }
  return best;
}
