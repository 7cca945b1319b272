import type { Persistence } from "../net/fault.ts";
import type { CacheSetup } from "./cache.ts";

/** What the user's flags mean for the watch. It is made once, in `cli/policy.ts`. */
export interface Policy {
  /** Read everything once, and follow nothing. */
  readonly readsOnce: boolean;
  /** A target that does not exist yet is no error. */
  readonly waitsForTargets: boolean;
  /** Go on where there is nothing to expect: with a stale log, or a project whose builds are all finished. */
  readonly stays: boolean;
  /** Only one short line will be shown, so read as little as can be. */
  readonly isStatusLine: boolean;
  /** The builder logs are printed as they are read, so none may be skipped. */
  readonly streamsLogs: boolean;
  /** Someone may look at more than the verdict needs: a piped log, or the rest of a project. */
  readonly hasScreen: boolean;
  /** A project's verdict covers its whole table. */
  readonly coversAll: boolean;
  /** Someone is told of each finished build. */
  readonly hasHooks: boolean;
  /** `null` to do without. */
  readonly cache: CacheSetup | null;
  readonly intervalMs: number | undefined;
  readonly patience: Patience;
}

/** How long each thing is waited for. */
export interface Patience {
  /** For a target that has never answered, or is read only once. */
  readonly firstContactMs: Readonly<Record<Persistence, number>>;
  /** For one log of a chroot, before the chroot is shown without it. */
  readonly firstReadMs: Readonly<Record<Persistence, number>>;
  /** For a build that the API no longer knows. */
  readonly deletedBuildMs: number;
  /** For a local log that has gone: a new worker moves the old log away just before it starts its own. */
  readonly deletedFileMs: number;
  /** For the first telling line of a file that has just changed. */
  readonly firstLineMs: number;
  /** For a file that does not change. After this, what it holds is taken for all that it will hold. */
  readonly quietFileMs: number;
  /** For more on an open pipe after a verdict, as when several logs are fetched one by one. */
  readonly quietPipeMs: number;
  /** For the API to confirm a verdict in `backend.log`, while it is asked more often. */
  readonly apiVerdictMs: number;
  /** For a log that gives nothing after the final state. */
  readonly lastReadMs: number;
  /** For a gzipped log just after its build, whose 404 a CDN may still hold. */
  readonly freshLogMs: number;
  /** For a nicety, such as the last build's duration, before a report goes out without it. */
  readonly lookupMs: number;
  /** For what has changed since the last good build. */
  readonly historyMs: number;
}
