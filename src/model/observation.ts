import type { BackendLog } from "./backend-log.ts";
import type { BuilderLog } from "./builder-log.ts";
import type { Cause } from "./cause.ts";
import { type Identity, mergeIdentities } from "./identity.ts";
import type { Stage, State } from "./vocabulary.ts";

/** One chroot, or a build's source stage, as Copr's API reports it. Times are Unix milliseconds. */
export interface Report {
  readonly state: State;
  /** Copr's own word for it, which tells `waiting` from `pending` and `importing` from `running`. */
  readonly word: string;
  readonly startedAt: number | null;
  readonly endedAt: number | null;
  readonly resultsUrl: string | null;
  readonly waitingSince: number | null;
}

export interface Reading<Log extends { verdict: unknown }> {
  readonly log: Log;
  readonly location: string;
  /** As of the last time that the reader caught up, since one file can hold several attempts. */
  readonly verdict: Log["verdict"];
  readonly modifiedAt: number | null;
  /** A builder log has no times, so these are only the changes of stage that were seen live. */
  readonly stageStarts: readonly StageStart[];
}

export interface StageStart {
  readonly stage: Stage;
  readonly at: number;
}

/** All that is known of one chroot, before any judgement. */
export interface Observation {
  /** What the API says, which outranks the logs. */
  readonly reported: Identity;
  /** What the log's location suggests, which the logs outrank. */
  readonly presumed: Identity;
  readonly report: Report | null;
  readonly backend: Reading<BackendLog> | null;
  readonly builder: Reading<BuilderLog> | null;
  readonly backendIsAbsent: boolean;
  /** The builder log's best account of a failure, even if it stops short of its verdict. */
  readonly explainBuilder: () => Cause | null;
  /** The logs have nothing more to add. */
  readonly isSettled: boolean;
  readonly previousSeconds: number | null;
  readonly resultsUrl: string | null;
  readonly updatedAt: number | null;
  readonly warnings: readonly string[];
}

export function identityOf({ presumed, builder, backend, reported }: Observation): Identity {
  return mergeIdentities(presumed, builder?.log.identity, backend?.log.identity, reported);
}
