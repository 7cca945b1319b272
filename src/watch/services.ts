import type { Identity } from "../model/identity.ts";
import type { Http } from "../net/http.ts";
import type { Clock } from "../time/clock.ts";
import type { Policy } from "./policy.ts";

export interface OnScreen {
  /** Of chroots, the most important first. */
  readonly keys: ReadonlySet<string>;
  /** The keys of their builds, in the same order. */
  readonly buildKeys: ReadonlySet<string>;
  /** When they last changed. */
  readonly since: number;
}

/** What the session lends to every part of the watch. */
export interface Services {
  readonly policy: Policy;
  readonly clock: Clock;
  readonly http: Http;
  /** Asks for a review of every target, and a new snapshot. */
  readonly changed: () => void;
  /** The same after a look at a file that has found nothing new, for which less needs to be looked at. */
  readonly checked: () => void;
  /** The same for more lines of a log that streams, which are in no hurry. */
  readonly streamed: () => void;
  /** Those that are running, for when the user asks for news. */
  readonly polls: Set<{ hurry(): void }>;
  /** For an error that is a bug. */
  readonly crash: (error: unknown) => void;
  /** `null` where there is no screen. */
  readonly onScreen: () => OnScreen | null;
  /** Takes a builder log's lines, if the policy streams them. Reading waits for it. */
  readonly printLines: (chroot: { key: string; identity: Identity }, lines: readonly string[]) => Promise<void>;
}
