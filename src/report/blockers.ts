import { type Blocker, rankBlockers } from "../model/rebuild/blockers.ts";
import { whyResubmit } from "../model/rebuild/resubmission.ts";
import { failedChroots, type Snapshot } from "../model/snapshot.ts";
import { listSome, plural } from "../text/words.ts";
import { packageNamesOf } from "./failures.ts";

export const cycleAdvice = "These wait for one another, so one of them needs a bootstrap build.";

/** The blockers that a report lists. A report of one build names what blocks it beside its cause instead. */
export function listedBlockers({ builds }: Snapshot): Blocker[] {
  return builds.length === 1 ? [] : rankBlockers(failedChroots(builds));
}

/** Names a blocker, as in `libcog` or `cycle of ant, bee`. */
export function nameOfBlocker({ package: name, cycle }: Blocker): string {
  return cycle.length > 0 ? `cycle of ${listSome(cycle, 4)}` : name;
}

/** Points to `--format resubmit` where there are several builds. A summary of one build prints the command itself. */
export function resubmissionNotes({ builds }: Snapshot): string[] {
  const worth = failedChroots(builds).filter(({ chroot }) => chroot.failure && whyResubmit(chroot.failure));
  const { length } = packageNamesOf(worth);
  return length > 0 && builds.length > 1
    ? [`${plural(length, "package")} can go in again: see --format resubmit.`]
    : [];
}

/** The packages that a blocker holds up. A cycle holds up all of its own. */
export function heldUpBy({ package: name, cycle, blocks }: Blocker): readonly string[] {
  return cycle.length > 0 ? [name, ...blocks].sort() : blocks;
}
