import type { BackendLog } from "./backend-log.ts";
import type { BuilderLog } from "./builder-log.ts";
import type { Cause } from "./cause.ts";
import type { Digest } from "./digest.ts";
import type { Failure } from "./failure.ts";
import { type Identity, mergeIdentities } from "./identity.ts";
import type { LogRole, Stage, State } from "./vocabulary.ts";

/** One chroot, or a build's source stage, as Copr's API tells it. Times are Unix milliseconds. */
export interface ApiStatus {
  /** The API's identity outranks what the logs say. */
  readonly identity: Identity;
  readonly state: State;
  /** Copr's own word for the state, which tells `waiting` from `pending` and `importing` from `running`. */
  readonly word: string;
  readonly startedAt: number | null;
  readonly endedAt: number | null;
  readonly resultsUrl: string | null;
  readonly waitingSince: number | null;
  readonly submittedAt: number | null;
  readonly isBuildCanceled: boolean;
  /** The build has an uploaded or a linked file, or a source package already. `null` where that is not known. */
  readonly hasSourceFile: boolean | null;
}

export interface Reading<Log extends { verdict: unknown }> {
  readonly log: Log;
  readonly role: LogRole;
  readonly location: string;
  /** The log's verdict, which is set only once the reader has caught up, since one file can hold several attempts. */
  readonly verdict: Log["verdict"];
  readonly modifiedAt: number | null;
  /** When the first bytes came from a build that writes into our pipe, which is as good as the build's start. */
  readonly pipedAt?: number;
  /** The growth is set once the log has been seen to grow. */
  readonly growth?: Growth;
  /** A builder log has no times, so these are only the changes of stage that were seen live. */
  readonly stageStarts: readonly StageStart[];
}

export interface Growth {
  readonly at: number;
  /** The shortest delay that has been seen between a record's date and its being written. */
  readonly lagMs: number;
}

export interface StageStart {
  readonly stage: Stage;
  readonly at: number;
}

/** All that is known of one chroot, before any judgement. */
export interface Observation {
  readonly api: ApiStatus | null;
  /** The identity that the log's location suggests, which the logs' contents outrank. */
  readonly presumed: Identity;
  readonly backend: Reading<BackendLog> | null;
  readonly builder: Reading<BuilderLog> | null;
  /** The builder log's verdict counts, because no other log can still overrule it. */
  readonly builderDecides: boolean;
  /** Returns the builder log's best account of a failure, even if the log stops short of its verdict. */
  readonly explainBuilder: () => Cause | null;
  /** Why the build's source stage failed, if it did. */
  readonly sourceFailure?: Failure | null;
  /** A log is still being given time to grow, so it is not stale yet, however old its records are. */
  readonly mayYetGrow?: boolean;
  /** The spec's `ExclusiveArch` or `ExcludeArch` that rules a skipped chroot out, where that has been looked up. */
  readonly archRule?: string;
  /** The logs have nothing more to add. */
  readonly isSettled: boolean;
  readonly previousSeconds: number | null;
  readonly resultsUrl: string | null;
  readonly updatedAt: number | null;
  readonly warnings: readonly string[];
}

export function identityOf({ presumed, builder, backend, api }: Observation): Identity {
  return mergeIdentities(presumed, builder?.log.identity, backend?.log.identity, api?.identity);
}

/**
 * Makes the observation of a task of which nothing more will be read. `location` is the log that its line numbers refer
 * to.
 */
export function observeDigest({ backend, builder }: Digest, location: string): Observation {
  const place = { location, modifiedAt: null, stageStarts: [] };
  return {
    api: null,
    presumed: {},
    backend: backend && { ...place, role: "backend", log: backend, verdict: backend.verdict },
    builder: builder && { ...place, role: "builder", log: builder, verdict: builder.verdict },
    builderDecides: true,
    explainBuilder: () => builder?.cause ?? null,
    isSettled: true,
    previousSeconds: null,
    resultsUrl: null,
    updatedAt: null,
    warnings: [],
  };
}
