import type { ApiBuild } from "../../../copr/schemas.ts";
import { stateOfApi } from "../../../copr/states.ts";
import type { Cell } from "../../../copr/table.ts";
import { isBad, sourceChroot } from "../../../model/vocabulary.ts";
import { deleted } from "../../api-poll.ts";
import { describeProblem } from "../../problem.ts";
import type { TargetStatus } from "../target-watch.ts";
import { cellsOfBuild, packageOfRow } from "./cells.ts";
import { compared, type DetailSources, describeBuild } from "./details.ts";
import type { Survey } from "./survey.ts";

export interface PickedBuild {
  readonly id: number;
  name: string;
  listing: ApiBuild | undefined;
  /** What the table has told of it, before newer builds took its cells too. */
  covered: readonly Cell[];
  missingSince: number | null;
}

/** From its full watch if it has one, and else from the table. */
export function statusOfPicked(entry: PickedBuild, { listed, at }: Survey, sources: DetailSources): TargetStatus {
  const { id, name, listing, covered, missingSince } = entry;
  const { live, filters, services, instance } = sources;
  const watched = live.statusOf(id);
  if (watched && !watched.awaited) {
    const [build] = watched.builds ?? [];
    const chroots = build?.chroots.map((chroot) => compared(chroot, entry, sources)) ?? [];
    const isCompared = chroots.every(({ isSettled }, index) => isSettled || !build?.chroots[index]?.isSettled);
    const [isReady, isDone] = [watched.isReady && isCompared, watched.isDone && isCompared];
    return { ...watched, builds: build && [{ ...build, chroots }], isReady, isDone };
  }

  const all = listing ? cellsOfBuild(listing, covered) : covered;
  const names = all.map(({ chroot }) => chroot);
  const isWanted = filters.wantsPackage(packageOfRow(name));
  const hasChroots = names.some((chroot) => chroot !== sourceChroot);
  const choices = {
    packages: packageOfRow(name) ? [name] : undefined,
    chroots: !isWanted ? [] : hasChroots ? names : undefined,
  };
  const hasBadSource = all.some(({ hadWorker, word }) => !hadWorker && isBad(stateOfApi(word)));
  const cells = all.filter(({ chroot }) => chroot === sourceChroot || filters.wantsChroot(chroot));
  const isLeftOut = hasChroots && !hasBadSource && !names.some((chroot) => filters.wantsChroot(chroot));
  if (!isWanted || isLeftOut) return { choices, isReady: true, isDone: true };

  const isLater = watched !== undefined;
  const reading = isLater ? "later" : services.policy.isStatusLine ? "never" : "now";
  const build = describeBuild({ id, name, cells: cells.length > 0 ? cells : all, reading }, listed, sources);
  if (at - (missingSince ?? at) >= services.policy.patience.deletedBuildMs) {
    const error = describeProblem(`build ${id} at ${instance.host}`, deleted);
    return { builds: [build], errors: [error], isReady: true, isDone: true };
  }
  const isRead = build.chroots.every(({ failure, isSettled }) => !failure || isSettled);
  return {
    builds: [build],
    choices,
    isReady: isRead && !isLater,
    isDone: build.chroots.every(({ isSettled }) => isSettled),
  };
}
