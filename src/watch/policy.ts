import type { TailOnly } from "../follow/chunk.ts";
import type { Persistence } from "../net/fault.ts";
import type { CacheSetup } from "./cache.ts";

/** A project's table is not asked for again within this many times what it took. */
export const restFactor = 20;

/** Under `--stay`, older finished builds leave the snapshot, so that a watch of days does not grow. */
export const keptFinishedBuilds = 20;

/** What the user's flags mean for the watch. It is made once, in `cli/policy.ts`. */
export interface Policy {
  /** Read everything once, and follow nothing. */
  readonly readsOnce: boolean;
  /** A target that does not exist yet is no error. */
  readonly waitsForTargets: boolean;
  /** Go on where there is nothing to expect: with a stale log, or a project whose builds are all finished. */
  readonly stays: boolean;
  /** Failures get their causes and histories, and a build the duration of the last one. */
  readonly explains: boolean;
  /** For which failures the spec is fetched: a project's table can have thousands that nobody looks at. */
  readonly patches: "none" | "watched" | "all";
  /** For which builds the command that submits them again is printed: `few` is for a summary that tells each. */
  readonly submissions: "none" | "few" | "all";
  /** The file that `--config` names. */
  readonly configPath: string | undefined;
  /** The spec that `--spec` names. */
  readonly specPath: string | undefined;
  /** Logs are read for a chroot that the API knows only while it runs and is the only one. */
  readonly prefersApi: boolean;
  /** Set where no more than the tail of a large builder log is ever read. */
  readonly builderTail: TailOnly | undefined;
  /** The builder logs are printed as they are read, so none may be skipped. */
  readonly streamsLogs: boolean;
  /** Someone may look at more than the verdict needs: a piped log, or the rest of a project. */
  readonly hasScreen: boolean;
  readonly project: ProjectPolicy;
  /** Set where a search of an owner's projects relies on what earlier runs found, to keep within this many requests. */
  readonly maxSearchRequests: number | null;
  /** `null` to do without. */
  readonly cache: CacheSetup | null;
  readonly intervalMs: number | undefined;
  readonly patience: Patience;
}

export interface ProjectPolicy {
  /** Which builds the verdict covers. */
  readonly coverage: "whole-table" | "current-builds";
  /** Builds that newer ones replace in the table are followed to their own verdicts. */
  readonly followsOvertaken: boolean;
  /** How many of those one survey may ask for their chroots. */
  readonly maxInquiries: number;
  /** Up to this many unfinished builds are all watched in full, on screen or not. */
  readonly maxFullWatches: number;
  /** Otherwise the table is fetched only where the list of builds cannot give the verdict. */
  readonly alwaysNeedsTable: boolean;
  /** How old a table from another process may be, given what it took the server. `null` not to share tables. */
  readonly sharedTableMs: ((tookMs: number) => number) | null;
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
  /** For the whole of a remote builder log, before its end is fetched beside it. */
  readonly glimpseMs: number;
  /** For a file that does not change. After this, what it holds is taken for all that it will hold. */
  readonly quietFileMs: number;
  /** For a log whose records are old to grow, before it is called stale. */
  readonly growthMs: number;
  /** For more on an open pipe after a verdict, as when several logs are fetched one by one. */
  readonly quietPipeMs: number;
  /** For mock, started again in a finished build's directory, to show whether it is for another build. */
  readonly mockStartMs: number;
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
