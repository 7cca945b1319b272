import type { ApiBuild } from "../../../../copr/schemas.ts";
import { statusOfCell } from "../../../../copr/statuses.ts";
import type { Cell } from "../../../../copr/table.ts";
import { type ChrootStatus, judgeChroot } from "../../../../model/chroot.ts";
import { hasFailedWithSource, whyLogIsGone } from "../../../../model/explain.ts";
import { type Chroot, settledChroot } from "../../../../model/snapshot.ts";
import { sourceChroot } from "../../../../model/vocabulary.ts";
import { observeFinished } from "../../../history/finished-logs.ts";
import type { CellLogs } from "./learned.ts";

/**
 * Thousands of cells differ only in their names, so each state is judged once. A template has all of a chroot's
 * fields: Node 20 takes 50 times as long to copy an object if the copy gets new ones.
 */
const templates = new Map<string, Chroot>();

/** What can be said of a cell without its logs. */
export function unreadChroot(cell: Cell, key: string, listing: ApiBuild | undefined): Chroot {
  const kind = `${cell.word} ${cell.chroot === sourceChroot} ${listing?.state === "canceled"} ${listing?.source_package.url === null}`;
  let template = templates.get(kind);
  if (!template) {
    template = settledChroot(
      judgeChroot({ ...observeFinished([], statusOfCell(cell, listing)), isSettled: false }, 0),
      key,
    );
    if (templates.size < 100) templates.set(kind, template);
  }
  const resultsUrl = cell.resultsUrl && /^https?:\/\/[^\s/@]+\//.test(cell.resultsUrl) ? cell.resultsUrl : null;
  return { ...template, key, name: cell.chroot, resultsUrl };
}

/** A failed cell, judged as a full watch would judge it from the same logs. */
export function judgeCell(cell: Cell, read: CellLogs, listing: ApiBuild | undefined, now: number): ChrootStatus {
  const api = statusOfCell(cell, listing);
  const isOfSource = hasFailedWithSource(api);
  const statusWithLogs = statusOfCell(
    { ...cell, chroot: isOfSource ? sourceChroot : cell.chroot, resultsUrl: read.resultsUrl },
    listing,
  );
  const gone = read.isIncomplete ? [`A log is gone: ${whyLogIsGone(api, now)}.`] : [];
  const warnings = read.fault ? [`The logs could not be read: ${read.fault}.`] : gone;
  const status = judgeChroot({ ...observeFinished(read.logs, statusWithLogs), warnings }, now);
  if (!isOfSource || !status.failure) return { ...status, name: cell.chroot };
  return judgeChroot({ ...observeFinished([], api), sourceFailure: status.failure, warnings }, now);
}
