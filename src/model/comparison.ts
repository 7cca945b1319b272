import { causeKeyOf } from "./groups.ts";
import type { Change } from "./history.ts";
import type { Failure } from "./verdict.ts";

/** `before` is `null` where it is known only that there was a failure. */
export function compareCauses(before: Failure | null, now: Failure): Change {
  const [oldKey, newKey] = [before && causeKeyOf(before), causeKeyOf(now)];
  if (oldKey === null || newKey === null) return "failed-before";
  return oldKey === newKey ? "same-cause" : "new-cause";
}
