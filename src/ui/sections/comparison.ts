import type { Change } from "../../model/history.ts";
import type { Chroot, Snapshot } from "../../model/snapshot.ts";
import { type StyledLine, span } from "../../text/styled.ts";

const wordings: Readonly<Record<Change, { readonly mark: string; readonly sentence: string }>> = {
  regression: { mark: "only here", sentence: "Fails only here: it builds in" },
  "same-cause": { mark: "in both", sentence: "Fails in both, for the same cause as in" },
  "new-cause": { mark: "in both", sentence: "Fails in both, for another cause than in" },
  "failed-before": { mark: "in both", sentence: "Fails in both, here and in" },
  "first-build": { mark: "not built there", sentence: "There is no result to compare with in" },
};

/** The project that `--against` names. */
export function againstOf({ projects }: Snapshot): string | null {
  return projects.find(({ against }) => against)?.against ?? null;
}

export function comparisonOf({ history }: Chroot, against: string | null): string | null {
  return against && history ? wordings[history.change].mark : null;
}

export function comparisonLines({ history }: Chroot, snapshot: Snapshot): StyledLine[] {
  const against = againstOf(snapshot);
  return against && history ? [[span(`${wordings[history.change].sentence} ${against}.`)]] : [];
}
