// The words for how a project compares with what `--against` names.
import type { Against, Change } from "../model/history.ts";
import { type Chroot, type ChrootInBuild, failedChroots, fixedChroots, type Snapshot } from "../model/snapshot.ts";
import { packageNamesOf } from "./failures.ts";

/** The marks are in the order of their interest. */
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

/** The packages whose failures have one mark. */
export interface Side {
  readonly mark: string;
  /** The mark as a heading. */
  readonly label: string;
  readonly packages: readonly string[];
}

export function markOf({ history, isFixed }: Chroot, against: Against | null): string | null {
  if (isFixed) return "fixed";
  return against && history ? marksOf(against)[history.change] : null;
}

/** A package whose chroots differ is on each of their sides. */
export function sidesOf(members: readonly ChrootInBuild[], against: Against): Side[] {
  const sideOf = ({ chroot }: ChrootInBuild): string => marksOf(against)[chroot.history?.change ?? "first-build"];
  return [...new Set(Object.values(marksOf(against)))]
    .map((mark) => ({
      mark,
      label: mark.replace(/^./, (letter) => letter.toUpperCase()),
      packages: packageNamesOf(members.filter((member) => sideOf(member) === mark)),
    }))
    .filter(({ packages }) => packages.length > 0);
}

/** All sides of a project, with what is fixed as the last. */
export function allSidesOf({ builds }: Snapshot, against: Against): Side[] {
  const fixed = packageNamesOf(fixedChroots(builds));
  return [
    ...sidesOf(failedChroots(builds), against),
    ...(fixed.length > 0 ? [{ mark: "fixed", label: "Fixed", packages: fixed }] : []),
  ];
}

/** `Packages since monday.json: 3 newly failed, 130 failing as before, 5 fixed.` */
export function describeSides(sides: readonly Side[], { name, isSaved }: Against): string {
  const counts = sides.map(({ mark, packages: { length } }) => `${length} ${countedMarks[mark] ?? mark}`);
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
