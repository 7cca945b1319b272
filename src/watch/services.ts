import type { Diagnose } from "../diagnose/stage-only.ts";
import type { Identity } from "../model/identity.ts";
import type { Http } from "../net/http.ts";
import type { Clock } from "../time/clock.ts";
import type { Policy } from "./policy.ts";

export interface OnScreen {
  /** The keys of the chroots on screen, the most important first. */
  readonly keys: ReadonlySet<string>;
  /** The keys of those chroots' builds, in the same order. */
  readonly buildKeys: ReadonlySet<string>;
  /** When the set of chroots on screen last changed. */
  readonly since: number;
}

/** What the session lends to every part of the watch. */
export interface Services {
  readonly policy: Policy;
  readonly clock: Clock;
  readonly http: Http;
  readonly diagnose: Diagnose;
  /** Asks for a review of every target, and a new snapshot. */
  readonly changed: () => void;
  /** Asks for a cheaper review than `changed` does, after a look at a file has found nothing new. */
  readonly checked: () => void;
  /** Asks for a review that is in no hurry, after a streaming log has brought more lines. */
  readonly streamed: () => void;
  /** The polls that are running, so that all can be hurried when the user asks for news. */
  readonly polls: Set<{ hurry(): void }>;
  /** Reports an error that is a bug in the program. */
  readonly crash: (error: unknown) => void;
  /** Returns what is on screen, or `null` where there is no screen. */
  readonly onScreen: () => OnScreen | null;
  /** Prints a builder log's lines, if the policy streams them. The log is read no further until they are printed. */
  readonly printLines: (chroot: { key: string; identity: Identity }, lines: readonly string[]) => Promise<void>;
}
