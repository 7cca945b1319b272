import { stateOfApi } from "../../../copr/states.ts";
import type { Cell } from "../../../copr/table.ts";
import { type ChrootStatus, judgeChroot } from "../../../model/chroot.ts";
import type { Observation } from "../../../model/observation.ts";
import { type Chroot, settledChroot } from "../../../model/snapshot.ts";
import { sourceChroot } from "../../../model/vocabulary.ts";
import { observeFinished } from "../../history/finished-logs.ts";
import type { CellLogs } from "./triage.ts";

/**
 * Thousands of cells differ only in their names, so each state is judged once. A template has all of a chroot's
 * fields: Node 20 takes 50 times as long to copy an object if the copy gets new ones.
 */
const templates = new Map<string, Chroot>();

/** What can be said of a cell without its logs. `isLeftUnread`: nobody is going to read them. */
export function chrootOfCell(cell: Cell, key: string, isLeftUnread: boolean): Chroot {
  const isSource = cell.chroot === sourceChroot;
  const kind = `${cell.word} ${isSource} ${isLeftUnread}`;
  let template = templates.get(kind);
  if (!template) {
    // Only a source stage is not taken for unbuilt where it has failed and has no logs to show.
    const state = stateOfApi(cell.word);
    const status = judgeChroot(observeCell(cell, undefined, isSource || state === "failed" ? sourceChroot : ""), 0);
    const failure = status.failure && isLeftUnread ? { ...status.failure, ...notRead } : status.failure;
    template = settledChroot({ ...status, failure }, key);
    if (templates.size < 100) templates.set(kind, template);
  }
  const resultsUrl = cell.resultsUrl && /^https?:\/\/[^\s/@]+\//.test(cell.resultsUrl) ? cell.resultsUrl : null;
  return { ...template, key, name: cell.chroot, resultsUrl };
}

const notRead = { summary: "its logs have not been read", nextStep: "Open it, or add --all." };

/** A cell that never had a worker is explained by the logs of its build's source stage. */
export function statusOfFailure(cell: Cell, logs: CellLogs): ChrootStatus {
  const observation = observeCell(cell, logs, cell.hadWorker ? cell.chroot : sourceChroot);
  return { ...judgeChroot(observation, observation.backend?.log.lastRecordAt ?? 0), name: cell.chroot };
}

/** Beside its build's source stage, which tells the cause, such a cell only says that it was not built. */
export function statusOfUnbuilt(cell: Cell): ChrootStatus {
  return judgeChroot({ ...observeCell(cell, undefined, cell.chroot), isSettled: true }, 0);
}

function observeCell(cell: Cell, read: CellLogs | undefined, chroot: string): Observation {
  const resultsUrl = read?.resultsUrl ?? null;
  const times = { startedAt: null, endedAt: null, waitingSince: null };
  return {
    ...observeFinished(read?.logs ?? []),
    api: { identity: { chroot }, state: stateOfApi(cell.word), word: cell.word, resultsUrl, ...times },
    isSettled: read !== undefined,
    resultsUrl,
    warnings: read?.warning ? [read.warning] : [],
  };
}
