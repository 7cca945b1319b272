// Compares a failure with the same package and chroot in a snapshot that was saved from `--json`.
import type { Failure } from "../failure.ts";
import type { Change, History } from "../history.ts";
import { missingKeyOf, withoutVariations } from "../likeness.ts";
import { isBad, isGood, type State } from "../vocabulary.ts";

export type SavedFailure = Pick<Failure, "summary" | "excerpt" | "missing">;

export interface SavedChroot {
  readonly buildId: number | null;
  readonly state: State;
  readonly failure: SavedFailure | null;
}

/** The chroots of one project in a saved snapshot, by package name and then by chroot name. */
export type SavedProject = ReadonlyMap<string, ReadonlyMap<string | null, SavedChroot>>;

/** The name under which a build is looked up. A build whose package is not known goes by its id, as its row does. */
export function savedNameOf(packageName: string | null | undefined, buildId: number | null | undefined): string {
  return packageName ?? `build ${buildId}`;
}

/**
 * Compares a failure with its saved result. `known` is what has been looked up of the package's earlier builds, which a
 * saved snapshot cannot tell.
 */
export function historySince(
  saved: SavedChroot | undefined,
  buildId: number,
  failure: Failure,
  known?: History,
): History {
  const change = changeSince(saved, buildId, failure);
  const previousBuild = change === "first-build" ? null : (saved?.buildId ?? null);
  const lastGoodBuild = known?.lastGoodBuild ?? (change === "regression" ? previousBuild : null);
  return { lastGoodUrl: null, changedPackages: null, ...known, change, previousBuild, lastGoodBuild };
}

function changeSince(saved: SavedChroot | undefined, buildId: number, failure: Failure): Change {
  if (saved && isGood(saved.state)) return "regression";
  if (!saved || !isBad(saved.state) || saved.state === "canceled") return "first-build";
  if (saved.buildId === buildId) return "same-cause";
  if (!saved.failure) return "failed-before";
  if (isSameCause(saved.failure, failure)) return "same-cause";
  return saved.failure.excerpt.length > 0 && failure.excerpt.length > 0 ? "new-cause" : "failed-before";
}

/** The logs' own lines count first, since another release of copr-watch may word, group or name a cause differently. */
function isSameCause(saved: SavedFailure, failure: Failure): boolean {
  const [oldLines, newLines] = [saved.excerpt.map(comparableText), failure.excerpt.map(comparableText)];
  const causeLine = newLines[(failure.line ?? 0) - (failure.excerptLine ?? 0)];
  const [oldSummary, newSummary] = [comparableText(saved.summary), comparableText(failure.summary)];
  if (oldLines.length === 0 || newLines.length === 0) return failure.kind !== "unknown" && oldSummary === newSummary;
  if (oldLines.join("\n") === newLines.join("\n")) return true;
  if (saved.missing.length > 0 && failure.missing.length > 0)
    return missingKeyOf(saved.missing) === missingKeyOf(failure.missing);
  if (oldSummary === newSummary) return true;
  // An error that stood below the old cause is another cause once the old one has gone from the log.
  const hasGone =
    oldLines.some((line) => line.includes(oldSummary)) && !newLines.some((line) => line.includes(oldSummary));
  return causeLine !== undefined && oldLines.includes(causeLine) && !hasGone;
}

/** Blanks out numbers, since a new build has other times, counters, versions and line numbers in the same message. */
function comparableText(text: string): string {
  return withoutVariations(text)
    .replace(/\s*\b\d[\d.]*s?\b/g, "0")
    .replace(/\s+/g, " ")
    .trim();
}
