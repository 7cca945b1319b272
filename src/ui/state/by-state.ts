import type { State } from "../../model/vocabulary.ts";

/** All states, starting with the one that most needs a look. */
export const urgentFirst = ["failed", "running", "pending", "canceled", "succeeded", "forked", "skipped"] as const;

export type Counts = readonly { readonly state: State; readonly count: number }[];

/** Groups items by state in one pass, and keeps their order within each state. */
export function splitByState<Item>(items: readonly Item[], stateOf: (item: Item) => State): Record<State, Item[]> {
  const parts: Record<State, Item[]> = {
    failed: [],
    running: [],
    pending: [],
    canceled: [],
    succeeded: [],
    forked: [],
    skipped: [],
  };
  for (const item of items) parts[stateOf(item)].push(item);
  return parts;
}

/** Joins arrays into one. The built-in `flat` is too slow for 50,000 items a second. */
export function concat<Item>(parts: readonly (readonly Item[])[]): Item[] {
  const all: Item[] = [];
  for (const part of parts) for (const item of part) all.push(item);
  return all;
}

export function countByState<Item>(
  items: readonly Item[],
  stateOf: (item: Item) => State,
  weightOf: (item: Item) => number = () => 1,
): Counts {
  const counts = { failed: 0, running: 0, pending: 0, canceled: 0, succeeded: 0, forked: 0, skipped: 0 };
  for (const item of items) counts[stateOf(item)] += weightOf(item);
  return urgentFirst.map((state) => ({ state, count: counts[state] })).filter(({ count }) => count > 0);
}

export function withoutStates(counts: Counts, states: readonly State[]): Counts {
  return counts
    .map(({ state, count }) => ({ state, count: count - states.filter((each) => each === state).length }))
    .filter(({ count }) => count > 0);
}
