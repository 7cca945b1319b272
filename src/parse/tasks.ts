import type { BackendLog } from "../model/backend-log.ts";
import type { BuilderLog, Buildroot } from "../model/builder-log.ts";
import type { Cause } from "../model/cause.ts";
import type { Digest } from "../model/digest.ts";
import type { Identity } from "../model/identity.ts";

/** The limit on the runs that are remembered, which is far above the number of chroots in any build. */
const maxRecords = 1000;

/** What one run has told: one worker's `backend.log`, or one attempt in a builder log. */
export type RunRecord = {
  /** Runs with the same key belong to one task. A run that names no task has `null`, and is a task by itself. */
  readonly key: string | null;
} & (
  | { readonly kind: "backend"; readonly log: BackendLog; readonly tail: readonly string[] }
  | {
      readonly kind: "builder";
      readonly log: BuilderLog;
      /** Whether the run is mock's `root.log`, which never reports a success. */
      readonly isRootLog: boolean;
      /**
       * Finds the cause of a failure. Pass `buildroot` for a failed log that lists no packages, as mock's `build.log`.
       */
      readonly explain: (buildroot?: Buildroot) => Cause | null;
    }
);

export function coprKey({ id, chroot }: Identity): string | null {
  return id === undefined || chroot === undefined ? null : `${id} ${chroot}`;
}

/**
 * Groups runs by task, with the task of the latest run last. A task keeps only the last attempt of each kind of log.
 */
export function tasksOf(records: readonly RunRecord[]): RunRecord[][] {
  const tasks = new Map<string | RunRecord, RunRecord[]>();
  for (const record of records) {
    const key = record.key ?? record;
    const others = tasks.get(key)?.filter(({ kind }) => kind !== record.kind) ?? [];
    tasks.delete(key);
    tasks.set(key, [...others, record]);
  }
  // Beside another log, a healthy `root.log` would be a task that never ends.
  const all = [...tasks.values()];
  const informative = all.filter(
    ([only]) => !(only?.kind === "builder" && only.isRootLog && only.log.verdict === null),
  );
  return informative.length > 0 ? informative : all;
}

export function digestOf(task: readonly RunRecord[]): Digest {
  return {
    backend: task.find((record) => record.kind === "backend")?.log ?? null,
    builder: task.find((record) => record.kind === "builder")?.log ?? null,
  };
}

/**
 * Appends runs. Past `maxRecords`, superseded attempts are dropped first, and then the oldest runs with the best
 * outcome, so that the overall outcome stays the same.
 */
export function withRecords(records: readonly RunRecord[], added: readonly RunRecord[]): readonly RunRecord[] {
  const all = [...records, ...added];
  if (all.length <= maxRecords) return all;
  const kept = tasksOf(all).flat();
  while (kept.length > maxRecords) {
    const oldest = (verdict: BackendLog["verdict"]): number => kept.findIndex(({ log }) => log.verdict === verdict);
    const index = [oldest("succeeded"), oldest(null), oldest("canceled")].find((at) => at >= 0 && at < kept.length - 1);
    kept.splice(index ?? maxRecords - 1, 1);
  }
  return kept;
}
