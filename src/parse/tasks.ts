import type { BackendLog } from "../model/backend-log.ts";
import type { BuilderLog, Buildroot } from "../model/builder-log.ts";
import type { Cause } from "../model/cause.ts";
import type { Digest } from "../model/digest.ts";
import type { Identity } from "../model/identity.ts";

/** Far more than the chroots of any build. */
const maxRecords = 1000;

/** What one run has told: one worker's `backend.log`, or one attempt in a builder log. */
export type RunRecord = {
  /** Runs with one key are of one task. `null` where the run does not say whose it is, which makes it a task. */
  readonly key: string | null;
} & (
  | { readonly kind: "backend"; readonly log: BackendLog; readonly tail: readonly string[] }
  | {
      readonly kind: "builder";
      readonly log: BuilderLog;
      /** Mock's `root.log` never tells of a success. */
      readonly isRootLog: boolean;
      /** `buildroot` is for a log that has failed and lists none itself, as mock's `build.log` does. */
      readonly explain: (buildroot?: Buildroot) => Cause | null;
    }
);

export function coprKey({ id, chroot }: Identity): string | null {
  return id === undefined || chroot === undefined ? null : `${id} ${chroot}`;
}

/** The runs that count, by task, the task of the latest run last. Of each kind of log, the last attempt counts. */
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
  const telling = all.filter(([only]) => !(only?.kind === "builder" && only.isRootLog && only.log.verdict === null));
  return telling.length > 0 ? telling : all;
}

export function digestOf(task: readonly RunRecord[]): Digest {
  return {
    backend: task.find((record) => record.kind === "backend")?.log ?? null,
    builder: task.find((record) => record.kind === "builder")?.log ?? null,
  };
}

/** Past the limit, the oldest of those with the best outcome is dropped, so the outcome of all stays the same. */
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
