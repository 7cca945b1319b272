import type { CoprApi } from "../../../../copr/api.ts";
import { statusOfCell } from "../../../../copr/statuses.ts";
import type { Cell } from "../../../../copr/table.ts";
import type { FollowOptions } from "../../../../follow/chunk.ts";
import { needsBuilderLog } from "../../../../model/explain.ts";
import { sourceChroot } from "../../../../model/vocabulary.ts";
import type { Archive } from "../../../history/archive.ts";
import { observeFinished } from "../../../history/finished-logs.ts";
import type { WholeLog } from "../../../log/read-once.ts";
import type { CellLogs, Read } from "../rows/learned.ts";

export async function fetchCellLogs(
  { cell, side }: Read,
  api: CoprApi,
  archive: Archive,
  options: FollowOptions,
): Promise<CellLogs> {
  const status = statusOfCell({ ...cell, resultsUrl: cell.resultsUrl ?? (await locate(cell, api)) });
  const logs = await archive.read(status, options);
  const observation = observeFinished(logs, status);
  const isIncomplete = logs.length === 0 || (needsBuilderLog(observation) && !observation.builder);
  // No list of builds is kept for the `--against` project, so a cancel that no log shows costs a request.
  const mayBeCancel = side === "control" && status.state === "failed" && !observation.backend?.verdict;
  const isBuildCanceled = mayBeCancel && (await api.build(cell.buildId)).state === "canceled";
  return { logs, resultsUrl: status.resultsUrl, isIncomplete, isBuildCanceled };
}

/** The table has no URL for a source stage, nor for a fork, whose directory is a copy of the original's. */
async function locate({ buildId, chroot, word }: Cell, api: CoprApi): Promise<string | null> {
  if (chroot === sourceChroot) return (await api.source(buildId))?.result_url ?? null;
  if (word !== "forked") return null;
  return (await api.chroots(buildId)).find(({ name }) => name === chroot)?.result_url ?? null;
}

/** Buildroot lists take most of a digest's memory, so they are kept only where `--against` will compare them. */
export function withoutBuildroots(log: WholeLog): WholeLog {
  const digests = log.digests.map(({ backend, builder }) => ({
    backend,
    builder: builder && { ...builder, buildroot: null },
  }));
  return { ...log, digests };
}
