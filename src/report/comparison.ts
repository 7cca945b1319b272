// The words for how a project compares with what `--against` names.
import type { Against, Change } from "../model/history.ts";
import { type Chroot, type ChrootInBuild, failedChroots, fixedChroots, type Snapshot } from "../model/snapshot.ts";
import { packageNamesOf } from "./failures.ts";

/**
 * The word that marks each kind of change, against a saved snapshot or another project. Reports list the marks in this
 * order, the most interesting first.
 */
const marks: Readonly<Record<"saved" | "project", Record<Change, string>>> = {
  saved: {
    regression: "new",
    "first-build": "new",
    "new-cause": "changed",
    "same-cause": "same",
    "failed-before": "same",
  },
  project: {
    regression: "only here",
    "new-cause": "in both",
    "same-cause": "in both",
    "failed-before": "in both",
    "first-build": "no result",
  },
};

/** The packages whose failures have the same mark, such as `new` or `only here`. */
export interface MarkedPackages {
  readonly mark: string;
  /** The mark with a capital letter, for use as a heading. */
  readonly label: string;
  readonly packages: readonly string[];
}

export function markOf({ history, isFixed }: Chroot, against: Against | null): string | null {
  if (isFixed) return "fixed";
  return against && history ? marksOf(against)[history.change] : null;
}

/** Sorts the packages of failed chroots by mark. A package whose chroots have different marks is listed under each. */
export function packagesByMark(members: readonly ChrootInBuild[], against: Against): MarkedPackages[] {
  // A failure has no history until its log is read, nor where the other project's build has not ended with a result.
  const uncompared = against.isSaved ? "unread" : "no result";
  const markOfMember = ({ chroot: { history } }: ChrootInBuild): string =>
    history ? marksOf(against)[history.change] : uncompared;
  return [...new Set([...Object.values(marksOf(against)), uncompared])]
    .map((mark) => ({
      mark,
      label: mark.replace(/^./, (letter) => letter.toUpperCase()),
      packages: packageNamesOf(members.filter((member) => markOfMember(member) === mark)),
    }))
    .filter(({ packages }) => packages.length > 0);
}

/** Sorts all of a snapshot's failed packages by mark, and adds the fixed packages last. */
export function allPackagesByMark({ builds }: Snapshot, against: Against): MarkedPackages[] {
  const fixed = packageNamesOf(fixedChroots(builds));
  return [
    ...packagesByMark(failedChroots(builds), against),
    ...(fixed.length > 0 ? [{ mark: "fixed", label: "Fixed", packages: fixed }] : []),
  ];
}

/** Counts each mark, as in `Packages since monday.json: 3 newly failed, 130 failing as before, 5 fixed.` */
export function describeMarkCounts(byMark: readonly MarkedPackages[], { name, isSaved }: Against): string {
  const counts = byMark.map(({ mark, packages: { length } }) => `${length} ${countedMarks[mark] ?? mark}`);
  if (isSaved) return `Packages since ${name}: ${counts.join(", ") || "none has failed"}.`;
  return `Failed packages against ${name}: ${counts.join(", ") || "none"}.`;
}

const countedMarks: Readonly<Partial<Record<string, string>>> = {
  new: "newly failed",
  changed: "with a changed cause",
  same: "failing as before",
  "no result": "with no result there",
};

function marksOf({ isSaved }: Against): Readonly<Record<Change, string>> {
  return marks[isSaved ? "saved" : "project"];
}
