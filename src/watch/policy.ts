import type { TailOnly } from "../follow/chunk.ts";
import type { Persistence } from "../net/fault.ts";
import type { CacheSetup } from "./cache.ts";

/** After a project's table is fetched, the server gets a rest of this many times what the request took. */
export const restFactor = 20;

/** Under `--stay`, older finished builds leave the snapshot, so that a watch of days does not grow. */
export const keptFinishedBuilds = 20;

/** What the user's flags mean for the watch. It is made once, in `cli/policy.ts`. */
export interface Policy {
  /** Read everything once, and follow nothing. */
  readonly readsOnce: boolean;
  /** A target that does not exist yet is no error. */
  readonly waitsForTargets: boolean;
  /** Keep watching where nothing more is expected: a stale log, or a project whose builds are all finished. */
  readonly stays: boolean;
  /** Failures get their causes and histories, and a build gets the duration of the previous one. */
  readonly explains: boolean;
  /** Which failures get their spec fetched for a patch: a project's table can have thousands that nobody looks at. */
  readonly patches: "none" | "watched" | "all";
  /** Which builds get a command to submit them again. `few` is for a summary that tells each build in full. */
  readonly submissions: "none" | "few" | "all";
  /** The file that `--config` names. */
  readonly configPath: string | undefined;
  /** The spec that `--spec` names. */
  readonly specPath: string | undefined;
  /** Where the API knows a chroot, its logs are read only while it runs and is the only chroot watched. */
  readonly prefersApi: boolean;
  /** When set, no more than the tail of a large builder log is ever read. */
  readonly builderTail: TailOnly | undefined;
  /** The builder logs are printed as they are read, so none may be skipped. */
  readonly streamsLogs: boolean;
  /** A screen is shown, so someone may look at more than the verdict needs: a piped log, or the rest of a project. */
  readonly hasScreen: boolean;
  readonly project: ProjectPolicy;
  /** When set, a search of an owner's projects relies on what earlier runs found, to stay within this many requests. */
  readonly maxSearchRequests: number | null;
  /** Where the cache is kept, or `null` to do without one. */
  readonly cache: CacheSetup | null;
  readonly intervalMs: number | undefined;
  readonly patience: Patience;
}

export interface ProjectPolicy {
  /** Which builds the verdict covers. */
  readonly coverage: "whole-table" | "current-builds";
  /** Builds that newer ones replace in the table are followed to their own verdicts. */
  readonly followsOvertaken: boolean;
  /** How many overtaken builds one survey may ask the API about, to learn the states of their chroots. */
  readonly maxInquiries: number;
  /** Up to this many unfinished builds are all watched in full, on screen or not. */
  readonly maxFullWatches: number;
  /** When false, the table is fetched only where the list of builds cannot give the verdict. */
  readonly alwaysNeedsTable: boolean;
  /** How old another process's table may be, given how long the server took over it; `null` not to share tables. */
  readonly sharedTableMs: ((tookMs: number) => number) | null;
}

/** How long each thing is waited for. */
export interface Patience {
  /** How long faults are borne from a target that has never answered, or is read only once. */
  readonly firstContactMs: Readonly<Record<Persistence, number>>;
  /** How long faults are borne from one log of a chroot, before the chroot is shown without that log. */
  readonly firstReadMs: Readonly<Record<Persistence, number>>;
  /** How long the API may not know a build before the build counts as deleted. */
  readonly deletedBuildMs: number;
  /** How long a local log may be gone: a new worker moves the old log away just before it starts its own. */
  readonly deletedFileMs: number;
  /** How long a file that has just changed may take to show a line that marks it as a log. */
  readonly firstLineMs: number;
  /** How long the first reading of a remote builder log may take, before the log's end is fetched beside it. */
  readonly glimpseMs: number;
  /** How long a file may stay unchanged before what it holds is taken for all that it will hold. */
  readonly quietFileMs: number;
  /** How long a log whose records are old is given to grow, before it is called stale. */
  readonly growthMs: number;
  /** How long an open pipe is given to bring more after a verdict, as when several logs are fetched one by one. */
  readonly quietPipeMs: number;
  /** How long mock, started again in a finished build's directory, is given to show whether it runs another build. */
  readonly mockStartMs: number;
  /** How long the API is asked more often, so that it soon confirms a verdict in `backend.log`. */
  readonly apiVerdictMs: number;
  /** How long a log that gives nothing is retried after its chroot's final state. */
  readonly lastReadMs: number;
  /** How long a gzipped log is retried just after its build, since a CDN may still hold its 404. */
  readonly freshLogMs: number;
  /** How long a report waits for an optional value, such as the last build's duration. */
  readonly lookupMs: number;
  /** How long a report waits to learn what has changed since the last good build. */
  readonly historyMs: number;
}
