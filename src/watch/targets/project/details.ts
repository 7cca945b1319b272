import { stateOfApi } from "../../../copr/states.ts";
import type { Cell } from "../../../copr/table.ts";
import { buildPageUrl, type ProjectTarget, projectOf } from "../../../copr/targets.ts";
import { historyOf } from "../../../model/comparison.ts";
import { type Build, type Chroot, settledChroot } from "../../../model/snapshot.ts";
import { stateOfBuild } from "../../../model/verdict.ts";
import { sourceChroot } from "../../../model/vocabulary.ts";
import type { Services } from "../../services.ts";
import type { Filters } from "../filters.ts";
import type { OtherProject } from "./against.ts";
import { hasFailedWithSource, isCellFinal, type Listed, packageOfRow } from "./cells.ts";
import { chrootOfCell, statusOfFailure, statusOfUnbuilt } from "./light.ts";
import type { LiveBuilds } from "./live.ts";
import type { Triage } from "./triage.ts";

export interface DetailSources {
  readonly instance: URL;
  readonly target: ProjectTarget;
  readonly live: LiveBuilds;
  readonly triage: Triage;
  readonly other: OtherProject | null;
  readonly filters: Filters;
  readonly services: Services;
  /** Something has been learned of that build. */
  readonly touch: (id: number) => void;
}

export interface BuildCells {
  readonly id: number;
  /** Its row's. */
  readonly name: string;
  readonly cells: readonly Cell[];
  /** `later`: a full watch is about to tell all. `never`: nobody has asked why it failed. */
  readonly reading: "now" | "later" | "never";
}

/** Makes a build of some cells, with whatever a full watch or a failure's logs have added to them. */
export function describeBuild(part: BuildCells, listed: Listed, sources: DetailSources): Build {
  const { id, name, cells } = part;
  const { instance, target, filters } = sources;
  const listing = listed.get(id);
  const url = buildPageUrl(instance, id);
  const isCanceled = listing?.state === "canceled";
  const chroots = cells.map((cell) => {
    const key = `${url}/${cell.chroot}`;
    const chroot = watchedChroot(cell, part, sources) ?? lightChroot(cell, key, { ...part, isCanceled }, sources);
    return part.reading === "now" ? compared(chroot, part, sources) : chroot;
  });
  const identity = {
    id,
    owner: target.owner,
    project: projectOf(target),
    directory: target.directory,
    package: packageOfRow(name),
    version: cells[0]?.version ?? undefined,
    instanceUrl: instance.href,
  };
  const state = stateOfBuild(chroots);
  const isPart = listing?.chroots.some(
    (name) => filters.wantsChroot(name) && !cells.some(({ chroot }) => chroot === name),
  );
  const build = { key: url, identity, url, state, chroots };
  return listing && isPart && stateOfApi(listing.state) !== state ? { ...build, mayBePart: true } : build;
}

/** Adds how each failure compares with the project that `--against` names. */
export function compared(
  chroot: Chroot,
  { id, name }: Pick<BuildCells, "id" | "name">,
  sources: DetailSources,
): Chroot {
  const { other, touch } = sources;
  if (!other || !chroot.failure || !chroot.isSettled) return chroot;
  const past = other.pastOf(name, chroot.name ?? "", () => touch(id));
  if (past === "unread") return { ...chroot, isSettled: false };
  return { ...chroot, history: past && historyOf(chroot.failure, chroot.buildroot, past) };
}

function watchedChroot(cell: Cell, { cells }: BuildCells, { live }: DetailSources): Chroot | undefined {
  const settled = live.settledChroot(cell.buildId, cell.chroot);
  // The watch leaves the cause of an unbuilt chroot to the source stage, which a table has no column for.
  const needsSource = settled?.failure && !settled.resultsUrl && !cells.some(({ chroot }) => chroot === sourceChroot);
  if (settled) return needsSource ? undefined : settled;
  const chroot = live.statusOf(cell.buildId)?.builds?.[0]?.chroots.find(({ name }) => name === cell.chroot);
  return chroot && !isCellFinal(cell) ? chroot : undefined;
}

function lightChroot(
  cell: Cell,
  key: string,
  part: BuildCells & { isCanceled: boolean },
  sources: DetailSources,
): Chroot {
  const { triage, filters, services, touch } = sources;
  const hasFailed = stateOfApi(cell.word) === "failed";
  const mayFail = filters.mayFail(cell.chroot) && !hasFailedWithSource(cell);
  const finish = (chroot: Chroot, isSettled: boolean): Chroot => {
    const isLater = part.reading === "later";
    return { ...chroot, mayFail, isSettled: isSettled && !isLater, awaitsLog: isLater };
  };
  if (!hasFailed) return finish(chrootOfCell(cell, key, false), isCellFinal(cell));
  if (!cell.hadWorker && cell.chroot !== sourceChroot && part.cells[0]?.chroot === sourceChroot) {
    return finish(settledChroot(statusOfUnbuilt(cell), key), true);
  }
  if (part.reading === "now") {
    // In a canceled build, only backend.log tells a failure from the cancel.
    const isOnScreen = services.onScreen()?.keys.has(key) ?? false;
    triage.request({ cell, need: part.isCanceled ? "all" : "cause", isOnScreen, onRead: () => touch(cell.buildId) });
  }
  const logs = triage.logsOf(cell);
  if (logs) return finish(settledChroot(statusOfFailure(cell, logs), key), true);
  return finish(chrootOfCell(cell, key, part.reading === "never"), services.policy.isStatusLine);
}
