import { stateOfApi } from "../../../../copr/states.ts";
import { remember } from "../../../../model/remember.ts";
import { isBad, sourceChroot } from "../../../../model/vocabulary.ts";
import { deleted } from "../../../api-poll.ts";
import { describeProblem } from "../../../problem.ts";
import type { TargetStatus } from "../../target-watch.ts";
import type { FollowedBuild } from "../coverage/coverage.ts";
import { describeBuild, inputsOf } from "./build.ts";
import { compare } from "./compare.ts";
import type { Read } from "./learned.ts";
import type { RowInputs } from "./row-inputs.ts";

export interface DescribedStatus extends TargetStatus {
  readonly reads?: readonly Read[];
}

/** Describes a whole build, from its full watch if it has one, and else from its cells. */
export const describeFollowed = remember(inputsOf, (followed: FollowedBuild, rowInputs: RowInputs): DescribedStatus => {
  const { watched } = rowInputs.learned.get(followed.id) ?? {};
  if (!watched) return describeByCells(followed, rowInputs);
  if (watched.awaited) return beforeFirstAnswer(describeByCells(followed, rowInputs));
  const [whole] = watched.builds ?? [];
  if (!whole) return watched;
  const { build, reads } = compare(whole, rowInputs);
  const isCompared = reads.length === 0;
  return {
    ...watched,
    builds: [build],
    reads,
    isReady: watched.isReady && isCompared,
    isDone: watched.isDone && isCompared,
  };
});

function describeByCells(followed: FollowedBuild, rowInputs: RowInputs): DescribedStatus {
  const { id, package: name, cells, presence } = followed;
  const { filters, instance } = rowInputs;
  const names = cells.map(({ chroot }) => chroot);
  const isWanted = filters.wantsPackage(name);
  const hasChroots = names.some((chroot) => chroot !== sourceChroot);
  const choices = { packages: name ? [name] : undefined, chroots: !isWanted ? [] : hasChroots ? names : undefined };
  const hasBadSource = cells.some(({ resultsUrl, word }) => !resultsUrl && isBad(stateOfApi(word)));
  const isLeftOut = hasChroots && !hasBadSource && !names.some((chroot) => filters.wantsChroot(chroot));
  if (!isWanted || isLeftOut) return { choices, isReady: true, isDone: true };

  const wanted = cells.filter(({ chroot }) => chroot === sourceChroot || filters.wantsChroot(chroot));
  const { build, reads } = describeBuild({ ...followed, cells: wanted.length > 0 ? wanted : cells }, rowInputs);
  if (presence === "deleted") {
    const error = describeProblem(`build ${id} at ${instance.host}`, deleted);
    return { builds: [build], errors: [error], isReady: true, isDone: true };
  }
  const isDone = build.chroots.every(({ isSettled }) => isSettled);
  return { builds: [build], choices, reads, isReady: reads.length === 0, isDone };
}

/** Marks the cells as provisional, since they only stand in for a full watch that is about to tell more. */
function beforeFirstAnswer(status: DescribedStatus): DescribedStatus {
  const builds = status.builds?.map((build) => ({
    ...build,
    chroots: build.chroots.map((chroot) => ({ ...chroot, isSettled: false, awaitsLog: true })),
  }));
  return builds ? { ...status, builds, isReady: false, isDone: false } : status;
}
