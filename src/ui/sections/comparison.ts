import type { Change } from "../../model/history.ts";
import type { Chroot } from "../../model/snapshot.ts";

const marks: Readonly<Record<Change, string>> = {
  regression: "only here",
  "same-cause": "in both",
  "new-cause": "in both",
  "failed-before": "in both",
  "first-build": "not built there",
};

export function comparisonOf({ history }: Chroot, against: string | null): string | null {
  return against && history ? marks[history.change] : null;
}
