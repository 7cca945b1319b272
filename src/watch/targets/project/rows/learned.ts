import type { Cell } from "../../../../copr/table.ts";
import type { Chroot } from "../../../../model/snapshot.ts";
import { sourceChroot } from "../../../../model/vocabulary.ts";
import type { WholeLog } from "../../../log/read-once.ts";
import type { TargetStatus } from "../../target-watch.ts";

/** What has been read for one build, beyond the survey. A change makes a new object. */
export interface Learned {
  /** The status of its full watch, while it has one. */
  readonly watched?: TargetStatus;
  /** The chroots that a full watch has settled, by name. They are kept after the watch is dropped. */
  readonly settled?: ReadonlyMap<string | null, Chroot>;
  /** By the key of the read. */
  readonly logs?: ReadonlyMap<string, CellLogs>;
}

/** The logs of a finished cell are wanted. */
export interface Read {
  readonly key: string;
  /** The build that needs them. */
  readonly buildId: number;
  /** `control`: the cell is one of the project that `--against` names. */
  readonly side: "own" | "control";
  readonly cell: Cell;
}

export interface CellLogs {
  readonly logs: readonly WholeLog[];
  /** Where they are. The table does not say for a source stage or a fork. */
  readonly resultsUrl: string | null;
  /** A log that would tell more is not there. */
  readonly isIncomplete?: boolean;
  /** Why they could not be read, where they may well be there. */
  readonly fault?: string;
  /** Of a control's cell, where its logs do not tell. */
  readonly isBuildCanceled?: boolean;
}

/** The cells that failed without a worker share the logs of their build's source stage. */
export function readOf(buildId: number, side: Read["side"], own: Cell): Read {
  const cell = own.word === "failed" && !own.resultsUrl ? { ...own, chroot: sourceChroot } : own;
  return { key: `${buildId} ${side} ${cell.buildId} ${cell.chroot}`, buildId, side, cell };
}
