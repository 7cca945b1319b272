import type { Estimate, Source } from "./forecast.ts";

/** One guess at a build's duration, and how far such guesses are usually off. */
export interface Clue {
  readonly source: Source;
  /** Whether `seconds` is the length of the whole building phase, or of what is left of it. */
  readonly of: "total" | "rest";
  readonly seconds: number;
  /** The usual error, as the logarithm of a factor: 0.1 is about 10 %, and 0.7 is half or double. */
  readonly spread: number;
}

/** The candidate times left run from a second to four days, each 8 % more than the last. */
const logStep = 0.08;
const candidates = Array.from({ length: 160 }, (_, index) => Math.exp(index * logStep));

/**
 * The degrees of freedom of each source's error: the fewer, the longer the tails. A prediction is now and then of quite
 * another build, while a counter is always of this one.
 */
const degreesOfFreedom = { rpmeta: 3, previous: 2, sibling: 2, counter: 10, stage: 3, phase: 3 };

/**
 * Weighs each possible time left by how well it fits all the clues. The estimate is the median, and its range runs from
 * the 10th to the 90th percentile.
 */
export function combineClues(clues: readonly Clue[], worked: number): Estimate | null {
  const [first, ...others] = clues;
  if (!first) return null;
  const knowsRest = clues.some(({ of }) => of === "rest");
  const weights = candidates.map((left) =>
    clues.reduce(
      (weight, clue) => weight / misfit(clue, left, worked) ** ((degreesOfFreedom[clue.source] + 1) / 2),
      // A total alone tells nothing of the last seconds, which are a small part of it however finely they are counted.
      knowsRest ? 1 : left / (worked + left),
    ),
  );
  const secondsLeft = quantile(weights, 0.5);
  const errorSeconds = (clue: Clue): number =>
    clue.spread * (clue.of === "total" ? worked + secondsLeft : secondsLeft) * misfit(clue, secondsLeft, worked);
  const { source } = others.reduce((best, clue) => (errorSeconds(clue) < errorSeconds(best) ? clue : best), first);
  return { secondsLeft, low: quantile(weights, 0.1), high: quantile(weights, 0.9), source };
}

/**
 * How badly a time left fits a clue, as the core term of Student's t distribution. Its long tails let one clue overrule
 * another that is far off.
 */
function misfit({ source, of, seconds, spread }: Clue, left: number, worked: number): number {
  return (
    1 +
    (Math.log((of === "total" ? worked + left : left) / Math.max(1, seconds)) / spread) ** 2 / degreesOfFreedom[source]
  );
}

function quantile(weights: readonly number[], share: number): number {
  let remaining = share * weights.reduce((sum, weight) => sum + weight, 0);
  for (const [index, weight] of weights.entries()) {
    if (remaining <= weight) return Math.exp((index - 0.5 + remaining / weight) * logStep);
    remaining -= weight;
  }
  return Math.exp(weights.length * logStep);
}
