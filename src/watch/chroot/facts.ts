import type { Identity } from "../../model/identity.ts";
import type { ApiStatus } from "../../model/observation.ts";
import type { LogFacts } from "../log/facts.ts";

/** One chroot at one moment: all that the plan for reading it may go by. */
export interface ChrootFacts {
  /** The API's status of the chroot, or `null` for a chroot that is watched by its logs alone. */
  readonly api: ApiStatus | null;
  /** The identity that the chroot's path or URL suggests. */
  readonly presumed: Identity;
  readonly logs: readonly LogFacts[];
  /** More than one chroot is being watched. */
  readonly isOneOfMany: boolean;
  /** When the chroot was first seen in a final state. */
  readonly finalSince: number | null;
  /** The current time by the clock that the chroot's timestamps come from, such as a server's or a replay's. */
  readonly ownNow: number;
}
