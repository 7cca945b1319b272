import type { Cell } from "../../../../copr/table.ts";
import type { Chroot } from "../../../../model/snapshot.ts";
import { sourceChroot } from "../../../../model/vocabulary.ts";
import type { WholeLog } from "../../../log/read-once.ts";
import type { TargetStatus } from "../../target-watch.ts";

/** What has been read for one build, beyond the survey. A change makes a new object. */
export interface Learned {
  /** The status of the build's full watch, while it has one. */
  readonly watched?: TargetStatus;
  /** The chroots that a full watch has settled, by name. They are kept after the watch is dropped. */
  readonly settled?: ReadonlyMap<string | null, Chroot>;
  /** The logs that have been read, by `Read.key`. */
  readonly logs?: ReadonlyMap<string, CellLogs>;
}

/** A request to read the logs of a finished cell. */
export interface Read {
  readonly key: string;
  /** The id of the watched build that needs the logs. */
  readonly buildId: number;
  /** `control` means that the cell belongs to the project that `--against` names. */
  readonly side: "own" | "control";
  readonly cell: Cell;
}

export interface CellLogs {
  readonly logs: readonly WholeLog[];
  /** The directory that holds the logs. The table does not give it for a source stage or a fork. */
  readonly resultsUrl: string | null;
  /** A log that would tell more is not there. */
  readonly isIncomplete?: boolean;
  /** Why the logs could not be read, although they may well be there. */
  readonly fault?: string;
  /** The cell's build was canceled. This is asked only for a cell of the `--against` project whose logs do not tell. */
  readonly isBuildCanceled?: boolean;
}

/** Makes the read for a cell. Cells that failed without a worker share the logs of their build's source stage. */
export function readOf(buildId: number, side: Read["side"], own: Cell): Read {
  const cell = own.word === "failed" && !own.resultsUrl ? { ...own, chroot: sourceChroot } : own;
  return { key: `${buildId} ${side} ${cell.buildId} ${cell.chroot}`, buildId, side, cell };
}
