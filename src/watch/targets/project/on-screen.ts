import type { Cell } from "../../../copr/table.ts";
import type { OnScreen } from "../../services.ts";

/** Each costs two logs that are polled, out of ten requests a second. */
const maxLiveChroots = 24;
/** Rows that are only scrolled past get no watch. */
const dwellMs = 400;

/** The builds of one project among the chroots on screen, the most important first. */
export function buildsOnScreen({ keys }: OnScreen, pagePrefix: string): number[] {
  const ids = [...keys]
    .filter((key) => key.startsWith(pagePrefix))
    .map((key) => Number.parseInt(key.slice(pagePrefix.length), 10));
  return [...new Set(ids)];
}

/** Those that get a full watch: the one that is opened, or else the first few that are running. */
export function chooseOnScreen(
  ids: readonly number[],
  { keys, since }: OnScreen,
  cellsOf: (id: number) => readonly Cell[],
  now: number,
): number[] {
  if (keys.size === 1) return ids.filter((id) => cellsOf(id).length > 0);
  if (now - since < dwellMs) return [];
  let room = maxLiveChroots;
  return ids.filter((id) => {
    const running = cellsOf(id).filter(({ word }) => word === "running" || word === "starting").length;
    const fits = running > 0 && room > 0;
    room -= running;
    return fits;
  });
}
