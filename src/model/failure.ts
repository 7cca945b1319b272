import type { Cause } from "./cause.ts";
import type { LogRole } from "./vocabulary.ts";

/** A diff of the spec, or why there is none. `advice` is set where the spec shows that the usual advice is wrong. */
export type Patch =
  { readonly diff: string } | { readonly diff: null; readonly reason: string; readonly advice?: string };

interface PlacedCause extends Cause {
  /** The patch is set once the spec has been looked for, which is done only for a remedy that changes the spec. */
  readonly patch?: Patch;
  /** The path or URL of the log that `line` counts in. */
  readonly log: string | null;
  readonly logRole: LogRole | null;
  /** Copr refuses to submit the build again, or may: it keeps no upload whose source stage has failed. */
  readonly mayLackSources?: boolean;
  /** The project's packages that this build waits for, which have failed or are unfinished in the same chroot. */
  readonly blockedBy?: readonly string[];
  /** The project's packages that were built after this failure, and that supply all that the build lacked. */
  readonly builtSince?: readonly string[];
}

/** What is known of why a chroot failed. Where no log has told, the cause's summary says that instead. */
export type Failure = PlacedCause &
  (
    | { readonly status: "explained" | "unread" | "log-gone" }
    /**
     * The chroot was never built because its build's source stage failed, and the cause is a copy of that failure's.
     */
    | { readonly status: "never-built"; readonly source: Failure }
  );

/** Returns the failure whose logs hold the cause, which is the source stage's for a chroot that was never built. */
export function originOf(failure: Failure): Failure {
  return failure.status === "never-built" ? failure.source : failure;
}

/** The failure of a chroot, unless its logs are still to be read. */
export function knownFailure({ failure }: { readonly failure: Failure | null }): Failure | null {
  return failure && originOf(failure).status !== "unread" ? failure : null;
}
