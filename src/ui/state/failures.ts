import { type Against, isNews } from "../../model/history.ts";
import type { Chroot } from "../../model/snapshot.ts";

/**
 * Whether a chroot is what `--against` looks for: a failure that the other project does not have, or news since a saved
 * snapshot.
 */
export function standsOut({ history }: Chroot, against: Against | null): boolean {
  return against !== null && (against.isSaved ? isNews(history) : history?.change === "regression");
}
