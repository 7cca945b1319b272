import { groupFailures } from "../../model/groups.ts";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { concat, splitByState } from "./by-state.ts";
import { knownFailure } from "./failures.ts";
import { rememberLast } from "./remember.ts";

export interface ListedChroot extends ChrootInBuild {
  /** The first chroot that failed the same way, unless this is the one. */
  readonly sameCauseAs?: ChrootInBuild;
  /** For that first one: how many share its cause, itself included. */
  readonly sharedBy?: number;
}

const byCause = rememberLast((failed: readonly ChrootInBuild[]) =>
  groupFailures(failed).map(({ members }) =>
    members.map(
      (member, index): ListedChroot =>
        index === 0 ? { ...member, sharedBy: members.length } : { ...member, sameCauseAs: members[0] },
    ),
  ),
);

/** Failures on top, by cause. When not all rows fit, each cause keeps one row there and its repeats go further down. */
export const orderChroots = rememberLast((chroots: readonly ChrootInBuild[], allFit: boolean): ListedChroot[] => {
  const groups = byCause(chroots.filter(({ chroot }) => knownFailure(chroot)));
  const { failed, running, pending, canceled, succeeded, forked, skipped } = splitByState(
    chroots.filter(({ chroot }) => !knownFailure(chroot)),
    ({ chroot }) => chroot.state,
  );
  const [leading, repeats] = allFit
    ? [groups, []]
    : [groups.map((group) => group.slice(0, 1)), groups.map((group) => group.slice(1))];
  return concat([...leading, failed, running, pending, ...repeats, canceled, succeeded, forked, skipped]);
});
