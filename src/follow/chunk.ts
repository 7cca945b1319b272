import type { Fault } from "../net/fault.ts";
import type { Priority } from "../net/host-queue.ts";

/** What every follower yields. Nothing after it knows whether a log is local, remote, gzipped or replayed. */
export type Chunk =
  /** The log begins, or begins again after it was truncated or replaced. An offset above 0 joins it at its tail. */
  | { kind: "start"; offset: number; location: string; plainFile?: PlainFile }
  /** `bytes` is valid until the next chunk is asked for. `share` is how much of what exists has been read, 0 to 1. */
  | { kind: "data"; bytes: Buffer; share: number | null }
  | { kind: "caught-up"; modifiedAt: number | null }
  /** Definitely not there: no such file, or a 404. */
  | { kind: "absent" }
  | { kind: "stalled"; fault: Fault }
  | { kind: "end"; modifiedAt: number | null; warning?: string };

/** Where the log's bytes lie on disk just as they are yielded, if they do. To be asked once some have come. */
export type PlainFile = () => string | null;

export interface TailOnly {
  /** A log larger than this is joined at its tail. */
  readonly overBytes: number;
  /** A large log that cannot be joined there, such as a gzipped one, is either read whole or not at all. */
  readonly otherwise: "read" | "skip";
}

export const tailBytes = 64 * 1024;
/** Read before a log is joined at its tail: enough of a builder log to name its build. */
export const namingHeadBytes = 8192;

export interface FollowOptions {
  readonly signal: AbortSignal;
  readonly priority?: () => Priority;
  readonly tailOnly?: TailOnly;
  /** The build is known to be over, so the gzipped log is the likelier one. */
  readonly isFinished?: boolean;
  /** The log may be large enough to hold a connection for minutes. */
  readonly isBulky?: boolean;
  /** For a remote log. `keep`: leave a copy on disk of what is read. `use`: also download only what the copy lacks. */
  readonly copy?: "keep" | "use";
}

export interface Follower {
  /** Never throws for a missing or unreachable log: it says so and keeps trying. Leaving the loop releases it. */
  readonly chunks: AsyncIterable<Chunk>;
  /** Asks it to look again soon. */
  hurry(): void;
}

export interface LogSource {
  /** A path or a URL. */
  readonly location: string;
  /** A pipe can be followed only once, and stays silent rather than say that it has no more. */
  readonly canReread: boolean;
  /** Its bytes cost something, and a fault or a "not there" may be a passing one. */
  readonly isRemote: boolean;
  /** The time by the clock that its own times are on: a server's, a replay's, or this machine's. */
  now(): number;
  follow(options: FollowOptions): Follower;
}
