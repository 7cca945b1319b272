import type { Estimate, Source } from "./forecast.ts";

/** One guess, and how far such guesses are off. */
export interface Clue {
  readonly source: Source;
  /** Whether it is of the whole building phase, or of what is left. */
  readonly of: "total" | "rest";
  readonly seconds: number;
  /** The usual error, as the logarithm of a factor: 0.1 is about 10 %, and 0.7 is half or double. */
  readonly spread: number;
}

/** The times left that are weighed: from a second to four days, each 8 % more than the last. */
const step = 0.08;
const candidates = Array.from({ length: 160 }, (_, index) => Math.exp(index * step));

/** The fewer, the longer the tails. A prediction is now and then of quite another build; a counter is of this one. */
const freedoms = { rpmeta: 3, previous: 2, sibling: 2, counter: 10, stage: 3, phase: 3 };

/** Weighs each possible time left by how well it fits all the clues, and returns the middle and the outer tenths. */
export function combine(clues: readonly Clue[], worked: number): Estimate | null {
  const [first, ...others] = clues;
  if (!first) return null;
  const knowsRest = clues.some(({ of }) => of === "rest");
  const weights = candidates.map((left) =>
    clues.reduce(
      (weight, clue) => weight / surprise(clue, left, worked) ** ((freedoms[clue.source] + 1) / 2),
      // A total alone tells nothing of the last seconds, which are a small part of it however finely they are counted.
      knowsRest ? 1 : left / (worked + left),
    ),
  );
  const secondsLeft = quantile(weights, 0.5);
  const doubt = (clue: Clue): number =>
    clue.spread * (clue.of === "total" ? worked + secondsLeft : secondsLeft) * surprise(clue, secondsLeft, worked);
  const { source } = others.reduce((best, clue) => (doubt(clue) < doubt(best) ? clue : best), first);
  return { secondsLeft, low: quantile(weights, 0.1), high: quantile(weights, 0.9), source };
}

/** The core of Student's t. Its long tails let one clue overrule another that is far off. */
function surprise({ source, of, seconds, spread }: Clue, left: number, worked: number): number {
  return (
    1 + (Math.log((of === "total" ? worked + left : left) / Math.max(1, seconds)) / spread) ** 2 / freedoms[source]
  );
}

function quantile(weights: readonly number[], share: number): number {
  let missing = share * weights.reduce((sum, weight) => sum + weight, 0);
  for (const [index, weight] of weights.entries()) {
    if (missing <= weight) return Math.exp((index - 0.5 + missing / weight) * step);
    missing -= weight;
  }
  return Math.exp(weights.length * step);
}
