import type { BuildList } from "../../../../copr/build-list.ts";
import type { ApiBuild } from "../../../../copr/schemas.ts";
import { isUnfinished, stateOfApi } from "../../../../copr/states.ts";
import { isBad } from "../../../../model/vocabulary.ts";

/** Copr gives out an id before it commits the build, so a build can appear below newer ones. */
const lateIdMargin = 50;

/** A finished build never changes, so what was read of the list below `floor` need not be read again. */
export interface Bookmark {
  readonly floor: number;
  /** About how many builds lie above the floor. */
  readonly expected: number;
  /** The builds so far that failed or were canceled. Some may have been deleted since. */
  readonly bad: readonly ApiBuild[];
}

export const noBookmark: Bookmark = { floor: 0, expected: 950, bad: [] };

export function notGoodBuilds({ builds, reach }: BuildList, { bad }: Bookmark): Map<number, ApiBuild> {
  const listed = builds.filter((build) => isUnfinished(build) || isBad(stateOfApi(build.state)));
  return new Map([...listed, ...bad.filter(({ id }) => id < reach)].map((build) => [build.id, build]));
}

/** `oldestOpenId` is that of the oldest build that may still change. */
export function bookmarkAfter({ ids, reach }: BuildList, notGood: Iterable<ApiBuild>, oldestOpenId: number): Bookmark {
  const expected = ids.filter((id) => id >= oldestOpenId).length + lateIdMargin;
  const floor = Math.min(oldestOpenId, ids[expected - 1] ?? reach);
  return { floor, expected, bad: [...notGood].filter((build) => !isUnfinished(build)) };
}
