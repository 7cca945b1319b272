import { knownFailure } from "../../model/failure.ts";
import { rememberEach } from "../../model/remember.ts";
import { type Build, type ChrootInBuild, isMain } from "../../model/snapshot.ts";
import type { State } from "../../model/vocabulary.ts";
import { type Counts, concat, countByState, splitByState } from "./by-state.ts";

/**
 * Chroots that change together, as those of one build do. A list is made of bundles, so that work on an unchanged
 * bundle can be reused.
 */
export type Bundle = readonly ChrootInBuild[];

/** The chroots of a bundle that are in one state, and either all have a known cause or all have none. */
export interface Part {
  readonly state: State;
  readonly isExplained: boolean;
  /** Whether a large log is still being read, so that these chroots may yet turn out to be in any state. */
  readonly isLoading: boolean;
  readonly chroots: Bundle;
}

export const bundleOfBuild = rememberEach(
  (build: Build): Bundle => build.chroots.map((chroot) => ({ build, chroot })).filter(isMain),
);

const partsOf = rememberEach((bundle: Bundle): readonly Part[] => {
  const parts: (Part & { chroots: ChrootInBuild[] })[] = [];
  for (const entry of bundle) {
    const { state } = entry.chroot;
    const isExplained = knownFailure(entry.chroot) !== null;
    const isLoading = state === "running" && entry.chroot.readingShare !== null;
    const part = parts.find(
      (each) => each.state === state && each.isExplained === isExplained && each.isLoading === isLoading,
    );
    if (part) part.chroots.push(entry);
    else parts.push({ state, isExplained, isLoading, chroots: [entry] });
  }
  return parts;
});

export function partsByState(bundles: readonly Bundle[]): Record<State, Part[]> {
  return splitByState(concat(bundles.map(partsOf)), ({ state }) => state);
}

export function countChroots(bundles: readonly Bundle[]): Counts {
  return countByState(
    concat(bundles.map(partsOf)),
    ({ state }) => state,
    ({ chroots }) => chroots.length,
  );
}
