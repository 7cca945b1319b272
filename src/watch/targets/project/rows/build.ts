import { stateOfApi } from "../../../../copr/states.ts";
import { statusOfCell } from "../../../../copr/statuses.ts";
import type { Cell } from "../../../../copr/table.ts";
import { buildPageUrl, type ProjectTarget, projectOf } from "../../../../copr/targets.ts";
import { historyOf } from "../../../../model/comparison.ts";
import { type Build, type Chroot, settledChroot } from "../../../../model/snapshot.ts";
import { stateOfBuild } from "../../../../model/verdict.ts";
import { isFinal, sourceChroot } from "../../../../model/vocabulary.ts";
import { outcomeIn } from "../../../history/finished-logs.ts";
import type { Filters } from "../../filters.ts";
import { type BuildCells, isCellFinal, type Survey } from "../fetch/survey.ts";
import { judgeCell, unreadChroot } from "./cell.ts";
import { type Learned, type Read, readOf } from "./learned.ts";

/** All that rows are made from. */
export interface Knowledge {
  readonly survey: Survey;
  readonly learned: ReadonlyMap<number, Learned>;
  readonly instance: URL;
  /** That of the project that `--against` names. */
  readonly controlInstance: URL;
  readonly target: ProjectTarget;
  readonly filters: Filters;
  /** Otherwise a failure is settled without its logs. */
  readonly explains: boolean;
}

export interface DescribedBuild {
  readonly build: Build;
  /** What must still be read before all of it is settled. */
  readonly reads: readonly Read[];
}

/** What a build's description depends on besides its cells. While these stay the same, so does it. */
export function inputsOf({ id, package: name }: BuildCells, { survey, learned }: Knowledge): unknown[] {
  return [learned.get(id), survey.notGood.get(id)?.state, survey.control?.get(name)];
}

/** Makes a build of some cells, with whatever a full watch or a failure's logs have added to them. */
export function describeBuild(part: BuildCells, knowledge: Knowledge): DescribedBuild {
  const { id, cells } = part;
  const { survey, instance, target, filters } = knowledge;
  const url = buildPageUrl(instance, id);
  const reads: Read[] = [];
  const chroots = cells.map((cell) => chrootOf(cell, `${url}/${cell.chroot}`, knowledge, reads));
  const identity = {
    id,
    owner: target.owner,
    project: projectOf(target),
    directory: target.directory,
    package: part.package,
    version: cells[0]?.version ?? undefined,
    instanceUrl: instance.href,
  };
  const state = stateOfBuild(chroots);
  const build = { key: url, identity, url, state, chroots };
  const listing = survey.notGood.get(id);
  const lacks = (name: string): boolean => filters.wantsChroot(name) && !cells.some(({ chroot }) => chroot === name);
  const isMisleading = listing && stateOfApi(listing.state) !== state && listing.chroots.some(lacks);
  const compared = compare(isMisleading ? { ...build, mayBePart: true } : build, knowledge);
  return { build: compared.build, reads: [...reads, ...compared.reads] };
}

/** Adds how each failure compares with the project that `--against` names. */
export function compare(build: Build, { survey, learned, controlInstance }: Knowledge): DescribedBuild {
  const reads: Read[] = [];
  if (!survey.control) return { build, reads };
  const { id = 0, package: name } = build.identity;
  const controlCells = survey.control.get(name)?.cells;
  const chroots = build.chroots.map((chroot): Chroot => {
    const { failure, buildroot, isSettled } = chroot;
    if (!failure || !isSettled) return chroot;
    const cell = controlCells?.find((each) => each.chroot === chroot.name);
    if (!cell || cell.word === "skipped") {
      return { ...chroot, history: historyOf(failure, buildroot, { previous: null, reference: null }) };
    }
    if (!isCellFinal(cell) || cell.word === "canceled") return chroot;
    const read = readOf(id, "control", cell);
    const found = learned.get(id)?.logs?.get(read.key);
    if (!found) {
      reads.push(read);
      return { ...chroot, isSettled: false };
    }
    const api = {
      ...statusOfCell(read.cell),
      identity: { id: cell.buildId },
      isBuildCanceled: !!found.isBuildCanceled,
    };
    const outcome = outcomeIn(found.logs, api, buildPageUrl(controlInstance, cell.buildId));
    if (!outcome.isGood && !outcome.failure) return chroot;
    return { ...chroot, history: historyOf(failure, buildroot, { previous: outcome, reference: outcome }) };
  });
  return { build: { ...build, chroots }, reads };
}

/** Adds to `reads` what the cell still needs. */
function chrootOf(cell: Cell, key: string, knowledge: Knowledge, reads: Read[]): Chroot {
  const { survey, learned, filters, explains } = knowledge;
  const { watched, settled, logs } = learned.get(cell.buildId) ?? {};
  const live = isCellFinal(cell) ? undefined : watched?.builds?.[0]?.chroots.find(({ name }) => name === cell.chroot);
  const fromWatch = settled?.get(cell.chroot) ?? live;
  if (fromWatch) return fromWatch;

  const listing = survey.notGood.get(cell.buildId);
  const read = explains && stateOfApi(cell.word) === "failed" ? readOf(cell.buildId, "own", cell) : null;
  const found = read && logs?.get(read.key);
  // A full watch reads the same logs.
  if (read && !found && (!watched || watched.isDone)) reads.push(read);
  const chroot = found
    ? settledChroot(judgeCell(cell, found, listing, survey.at), key)
    : unreadChroot(cell, key, listing);
  // No filter excuses a failed source stage.
  const mayFail = filters.mayFail(cell.chroot) && !isSourceFailure(cell);
  return { ...chroot, mayFail, isSettled: isFinal(chroot.state) && (!read || !!found) };
}

export function isSourceFailure({ word, resultsUrl, chroot }: Cell): boolean {
  return word === "failed" && (!resultsUrl || chroot === sourceChroot);
}
