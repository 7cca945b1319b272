import { type Against, isNews } from "../../model/history.ts";
import type { Chroot } from "../../model/snapshot.ts";

/** What a comparison is made to find: a failure that another project does not have, or the news since a saved snapshot. */
export function standsOut({ history }: Chroot, against: Against | null): boolean {
  return against !== null && (against.isSaved ? isNews(history) : history?.change === "regression");
}
