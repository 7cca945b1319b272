import { groupFailures } from "../../model/groups.ts";
import { rememberLast } from "../../model/remember.ts";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { type Bundle, type Part, partsByState } from "./bundles.ts";
import { concat } from "./by-state.ts";

export interface ListedChroot extends ChrootInBuild {
  /** The first chroot that failed the same way. That first chroot has no such field itself. */
  readonly sameCauseAs?: ChrootInBuild;
  /** How many chroots share this one's cause, itself included. Only the first chroot of a cause has this field. */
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

/**
 * Orders chroots with the failures on top, grouped by cause. When not all rows fit, each cause keeps one row there, and
 * its repeats go below the chroots that are known to be running. Chroots that wait or are still being read stand below
 * every failure.
 */
export const orderChroots = rememberLast((bundles: readonly Bundle[], allFit: boolean): ListedChroot[] => {
  const { failed, running, pending, canceled, succeeded, forked, skipped } = partsByState(bundles);
  const urgent = concat([failed, running.filter(({ isLoading }) => !isLoading)]);
  const calm = concat([running.filter(({ isLoading }) => isLoading), pending, canceled, succeeded, forked, skipped]);
  const pick = (parts: readonly Part[], isExplained: boolean): Bundle[] =>
    parts.filter((part) => part.isExplained === isExplained).map(({ chroots }) => chroots);
  const groups = byCause(concat(pick(concat([urgent, calm]), true)));
  const [leading, repeats] = allFit
    ? [groups, []]
    : [groups.map((group) => group.slice(0, 1)), groups.map((group) => group.slice(1))];
  return concat([...leading, ...pick(urgent, false), ...repeats, ...pick(calm, false)]);
});
