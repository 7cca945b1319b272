import { sourceUrlOf } from "../../../../copr/schemas.ts";
import { stateOfApi } from "../../../../copr/states.ts";
import type { Cell } from "../../../../copr/table.ts";
import { buildPageUrl, projectOf } from "../../../../copr/targets.ts";
import { type Chroot, settledChroot } from "../../../../model/snapshot.ts";
import { stateOfBuild } from "../../../../model/verdict.ts";
import { isFinal, sourceChroot } from "../../../../model/vocabulary.ts";
import { type BuildCells, isCellFinal } from "../fetch/survey.ts";
import { judgeCell, unreadChroot } from "./cell.ts";
import { compare } from "./compare.ts";
import { type Read, readOf } from "./learned.ts";
import type { DescribedBuild, RowInputs } from "./row-inputs.ts";

/** What a build's description depends on besides its cells. The description is reused while these stay the same. */
export function inputsOf({ id, package: name }: BuildCells, { survey, learned }: RowInputs): unknown[] {
  return [learned.get(id), survey.notGood.get(id)?.state, survey.control?.get(name)];
}

/** Makes a build out of its cells, with whatever a full watch or a failure's logs have added to them. */
export function describeBuild(part: BuildCells, rowInputs: RowInputs): DescribedBuild {
  const { id, cells } = part;
  const { survey, instance, target, filters } = rowInputs;
  const url = buildPageUrl(instance, id);
  const reads: Read[] = [];
  const chroots = cells.map((cell) => chrootOf(cell, `${url}/${cell.chroot}`, rowInputs, reads));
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
  const listing = survey.notGood.get(id);
  const build = { key: url, identity, url, state, chroots, sourceUrl: listing && sourceUrlOf(listing, survey.at) };
  const lacks = (name: string): boolean => filters.wantsChroot(name) && !cells.some(({ chroot }) => chroot === name);
  const isMisleading = listing && stateOfApi(listing.state) !== state && listing.chroots.some(lacks);
  const compared = compare(isMisleading ? { ...build, mayBePart: true } : build, rowInputs);
  return { build: compared.build, reads: [...reads, ...compared.reads] };
}

/** Makes a cell's chroot, and adds to `reads` the logs that the cell still needs. */
function chrootOf(cell: Cell, key: string, rowInputs: RowInputs, reads: Read[]): Chroot {
  const { survey, learned, filters, explains } = rowInputs;
  const { watched, settled, logs } = learned.get(cell.buildId) ?? {};
  const live = isCellFinal(cell) ? undefined : watched?.builds?.[0]?.chroots.find(({ name }) => name === cell.chroot);
  const fromWatch = settled?.get(cell.chroot) ?? live;
  if (fromWatch) return fromWatch;

  const listing = survey.notGood.get(cell.buildId);
  const read = explains && stateOfApi(cell.word) === "failed" ? readOf(cell.buildId, "own", cell) : null;
  const found = read && logs?.get(read.key);
  // A running full watch reads the same logs, so no read is queued beside it.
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
