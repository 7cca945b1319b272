import { groupFailures } from "../model/groups.ts";
import { type ChrootInBuild, mainChroots, type Snapshot } from "../model/snapshot.ts";
import type { State } from "../model/vocabulary.ts";

export interface DashboardEntry extends ChrootInBuild {
  /** The first chroot that failed the same way, unless this is the one. */
  readonly sameCauseAs?: ChrootInBuild;
  /** For that first one: how many share its cause, itself included. */
  readonly sharedBy?: number;
}

const ranks: Readonly<Record<State, number>> = {
  failed: 0,
  running: 1,
  pending: 2,
  canceled: 3,
  succeeded: 4,
  forked: 4,
  skipped: 5,
};

/** Failures on top, by cause. When not all rows fit, each cause keeps one row there and its repeats go further down. */
export function orderChroots(snapshot: Snapshot, rows: number): DashboardEntry[] {
  const chroots = mainChroots(snapshot);
  const groups = groupFailures(chroots).map(({ members }) =>
    members.map(
      (member, index): DashboardEntry =>
        index === 0 ? { ...member, sharedBy: members.length } : { ...member, sameCauseAs: members[0] },
    ),
  );
  const others = chroots
    .filter(({ chroot }) => !chroot.failure)
    .sort((a, b) => ranks[a.chroot.state] - ranks[b.chroot.state]);
  if (chroots.length <= rows) return [...groups.flat(), ...others];
  const unfinished = others.filter(({ chroot }) => ranks[chroot.state] <= ranks.pending);
  return [
    ...groups.flatMap((group) => group.slice(0, 1)),
    ...unfinished,
    ...groups.flatMap((group) => group.slice(1)),
    ...others.slice(unfinished.length),
  ];
}
