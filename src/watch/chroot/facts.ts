import type { Identity } from "../../model/identity.ts";
import type { ApiStatus } from "../../model/observation.ts";
import type { LogFacts } from "../log/facts.ts";

/** One chroot at one moment: all that the plan for reading it may go by. */
export interface ChrootFacts {
  /** `null` for a chroot that is watched by its logs alone. */
  readonly api: ApiStatus | null;
  /** What its path or URL says of it. */
  readonly presumed: Identity;
  readonly logs: readonly LogFacts[];
  /** More than one chroot is being watched. */
  readonly isOneOfMany: boolean;
  /** When it was first seen in a final state. */
  readonly finalSince: number | null;
  /** The time by the clock that its own times are on. */
  readonly ownNow: number;
}
