import type { Build } from "../../../../model/snapshot.ts";
import type { OnScreen } from "../../../services.ts";

/** Each live chroot costs two logs that are polled, out of ten requests a second. */
const maxLiveChroots = 24;
/** Rows that are only scrolled past get no watch. */
const dwellMs = 400;

/** Picks out the builds of a table that are on screen, the most important first. */
export function buildsOnScreen(builds: readonly Build[], { buildKeys }: OnScreen): Build[] {
  const byKey = new Map(builds.filter(({ key }) => buildKeys.has(key)).map((build) => [build.key, build]));
  return [...buildKeys].flatMap((key) => byKey.get(key) ?? []);
}

/** Picks the builds that get a full watch: the one that is opened, or else the first few that are running. */
export function chooseOnScreen(builds: readonly Build[], { keys, since }: OnScreen, now: number): readonly Build[] {
  if (keys.size === 1) return builds;
  if (now - since < dwellMs) return [];
  let room = maxLiveChroots;
  return builds.filter(({ chroots }) => {
    const running = chroots.filter(({ state }) => state === "running").length;
    const fits = running > 0 && room > 0;
    room -= running;
    return fits;
  });
}

export function idsOf(builds: readonly Build[]): number[] {
  return builds.flatMap(({ identity }) => identity.id ?? []);
}
