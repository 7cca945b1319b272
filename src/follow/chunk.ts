import type { Fault } from "../net/fault.ts";
import type { Priority } from "../net/host-queue.ts";

/** What every follower yields, so that later code need not know whether a log is local, remote, gzipped or replayed. */
export type Chunk =
  /** The log begins, or begins again after it was truncated or replaced. An offset above 0 joins it at its tail. */
  | { kind: "start"; offset: number; location: string; plainFile?: PlainFile }
  /** `bytes` is valid until the next chunk is asked for. `share` is how much of what exists has been read, 0 to 1. */
  | { kind: "data"; bytes: Buffer; share: number | null }
  | { kind: "caught-up"; modifiedAt: number | null }
  /** The log is definitely not there: there is no such file, or the server answered 404. */
  | { kind: "absent" }
  | { kind: "stalled"; fault: Fault }
  | { kind: "end"; modifiedAt: number | null; warning?: string };

/** Gives the path of a file that holds the log's bytes just as they are yielded, if any. Call it once data has come. */
export type PlainFile = () => string | null;

export interface TailOnly {
  /** A log larger than this is joined at its tail. */
  readonly overBytes: number;
  /** Whether to read or to skip a large log that cannot be joined at its tail, such as a gzipped one. */
  readonly otherwise: "read" | "skip";
}

export const tailBytes = 64 * 1024;
/**
 * This much of a log's head is read before it is joined at its tail, which is enough for a builder log to name its
 * build.
 */
export const namingHeadBytes = 8192;

export interface FollowOptions {
  readonly signal: AbortSignal;
  readonly priority?: () => Priority;
  readonly tailOnly?: TailOnly;
  /** The build is known to be over, so the gzipped log is the likelier one. */
  readonly isFinished?: boolean;
  /** The log may be large enough to hold a connection for minutes. */
  readonly isBulky?: boolean;
  /**
   * How a remote log is copied to disk. `keep` saves what is read, and `use` also downloads only what the copy lacks.
   */
  readonly copy?: "keep" | "use";
}

export interface Follower {
  /**
   * A missing or unreachable log yields a chunk that says so and is tried again, and never throws. Leaving the loop
   * releases the log.
   */
  readonly chunks: AsyncIterable<Chunk>;
  /** Asks the follower to look for new data soon. */
  hurry(): void;
}

export interface LogSource {
  /** The log's path or URL. */
  readonly location: string;
  /** Whether the log can be followed again. A pipe cannot, and it stays silent rather than say that it has no more. */
  readonly canReread: boolean;
  /** Whether the log comes over the network, where bytes are costly and a fault or a "not there" may pass. */
  readonly isRemote: boolean;
  /** The current time on the clock that the log's own times use: a server's, a replay's, or this machine's. */
  now(): number;
  follow(options: FollowOptions): Follower;
}
