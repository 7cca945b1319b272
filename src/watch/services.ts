import type { Identity } from "../model/identity.ts";
import type { Http } from "../net/http.ts";
import type { Clock } from "../time/clock.ts";
import type { Policy } from "./policy.ts";

/** What the session lends to every part of the watch. */
export interface Services {
  readonly policy: Policy;
  readonly clock: Clock;
  readonly http: Http;
  /** Asks for a review of every target, and a new snapshot. */
  readonly changed: () => void;
  /** For an error that is a bug. */
  readonly crash: (error: unknown) => void;
  readonly isOnScreen: (chrootKey: string) => boolean;
  /** Takes a builder log's lines, if the policy streams them. Reading waits for it. */
  readonly printLines: (chroot: { key: string; identity: Identity }, lines: readonly string[]) => Promise<void>;
}
