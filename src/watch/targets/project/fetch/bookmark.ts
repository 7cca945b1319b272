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
  /** The name of each package, with the id of its newest build that has succeeded. */
  readonly good: readonly (readonly [name: string, id: number])[];
}

export const noBookmark: Bookmark = { floor: 0, expected: 950, bad: [], good: [] };

export function notGoodBuilds({ builds, reach }: BuildList, { bad }: Bookmark): Map<number, ApiBuild> {
  const listed = builds.filter((build) => isUnfinished(build) || isBad(stateOfApi(build.state)));
  return new Map([...listed, ...bad.filter(({ id }) => id < reach)].map((build) => [build.id, build]));
}

/** Makes the bookmark for the next survey. `oldestOpenId` is the id of the oldest build that may still change. */
export function bookmarkAfter(
  before: Bookmark,
  list: BuildList,
  notGood: Iterable<ApiBuild>,
  oldestOpenId: number,
): Bookmark {
  const { ids, reach, builds } = list;
  const expected = ids.filter((id) => id >= oldestOpenId).length + lateIdMargin;
  const floor = Math.min(oldestOpenId, ids[expected - 1] ?? reach);
  const good = new Map(before.good);
  for (const {
    id,
    state,
    source_package: { name },
  } of builds) {
    if (name !== null && state === "succeeded" && id > (good.get(name) ?? 0)) good.set(name, id);
  }
  return { floor, expected, bad: [...notGood].filter((build) => !isUnfinished(build)), good: [...good] };
}
