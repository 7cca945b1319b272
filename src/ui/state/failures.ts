import type { Chroot } from "../../model/snapshot.ts";
import type { Failure } from "../../model/verdict.ts";

/** Until a log has told why, a failed chroot holds only a placeholder. */
export function knownFailure({ failure, isSettled }: Chroot): Failure | null {
  return failure && (isSettled || failure.log !== null) ? failure : null;
}

/** Under `--against`: the other project has built what fails here. */
export function failsOnlyHere({ history }: Chroot): boolean {
  return history?.change === "regression";
}
