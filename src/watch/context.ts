import type { Build } from "../model/snapshot.ts";
import type { Http } from "../net/http.ts";
import type { ChrootWatch } from "./chroot-watch.ts";
import type { Filters } from "./filters.ts";

export interface WatchOptions {
  /** Read everything once, and follow nothing. */
  readonly once: boolean;
  readonly stay: boolean;
  readonly wait: boolean;
  readonly intervalMs?: number;
  /** Only one short line will be shown, so read as little as can be. */
  readonly glance: boolean;
  /** A viewer may want a piped log later, and a pipe cannot be read twice. */
  readonly keepPipes: boolean;
  /** Gets the builder logs' lines as they are read. Reading waits for it. */
  readonly onBuilderLines?: (chrootKey: string, lines: string[]) => Promise<void>;
}

/** What the parts of one watch share. */
export interface Context {
  readonly options: WatchOptions;
  readonly filters: Filters;
  readonly http: Http;
  /** Asks for a review of every subject, and a new snapshot. */
  readonly changed: () => void;
  /** For an error that is a bug. */
  readonly crash: (error: unknown) => void;
  readonly isOnScreen: (chrootKey: string) => boolean;
  readonly chrootCount: () => number;
}

/** One thing that the user asked to watch, or one build that such a thing led to. */
export interface Subject {
  /** Acts on whatever has changed, the time included. */
  review(now: number): void;
  status(now: number): SubjectStatus;
  readonly chroots: readonly ChrootWatch[];
  stop(): void;
}

export interface SubjectStatus {
  readonly build?: Build;
  /** What there is for the filters to match; `undefined` where it is not known yet. */
  readonly offer?: { readonly chroots?: readonly string[]; readonly packages?: readonly string[] };
  readonly error?: string;
  /** Set while a build is expected that cannot be shown yet. */
  readonly awaited?: string;
  readonly isReady: boolean;
  readonly isDone: boolean;
}

export function failedSubject(error: string): Subject {
  return { chroots: [], review() {}, stop() {}, status: () => ({ error, isReady: true, isDone: true }) };
}
