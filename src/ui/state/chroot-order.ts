import { groupFailures } from "../../model/groups.ts";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { type Bundle, type Part, partsByState } from "./bundles.ts";
import { concat } from "./by-state.ts";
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

/**
 * Failures on top, by cause. When not all rows fit, each cause keeps one row there, and its repeats go below what is
 * known to be running. What waits or is still being read stands below every failure.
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
