import type { Against, Change, ChangedPackage, History } from "../model/history.ts";

/** Says how a failure compares with the earlier or the other result, in a few short sentences. */
export function describeHistory(history: History, against: Against | null = null): string {
  const { change, changedPackages, lastGoodBuild, isRough } = history;
  if (against?.isSaved) return sinceSaved(change, against.name);
  const sentence = against === null ? sinceEarlier(history) : besideProject(change, against.name);
  if (changedPackages?.length === 0) return `${sentence} The buildroot's packages are the same.`;
  const wasGood = change === "regression" || lastGoodBuild !== null;
  if (!wasGood || changedPackages) return sentence;
  if (isRough) return `${sentence} Its log has not come yet, so the buildroots are not compared.`;
  return `${sentence} The buildroots cannot be compared: a log is gone or lists no packages.`;
}

/** Words a history briefly for a row or a heading, as in `built last in 8999870`. */
export function shortHistory({ change, lastGoodBuild, changedPackages }: History): string {
  if (change === "first-build" && changedPackages) return "compared with a log";
  if (change === "regression") return lastGoodBuild === null ? "a regression" : `built last in ${lastGoodBuild}`;
  return shortChanges[change];
}

/** Words a change of the buildroot, as in `gcc 15.2.1-1.fc43 → 16.0.1-1.fc44`. */
export function describeChangedPackage({ name, before, after }: ChangedPackage): string {
  if (before === null) return `${name} ${after} (new)`;
  return after === null ? `${name} ${before} (gone)` : `${name} ${before} → ${after}`;
}

const shortChanges = {
  "same-cause": "same cause as before",
  "new-cause": "a new cause",
  "failed-before": "failed before too",
  "first-build": "first build here",
} as const;

/** A log that `--against` names may belong to no build of Copr. */
function sinceEarlier({ change, previousBuild, lastGoodBuild, changedPackages }: History): string {
  const previous = previousBuild === null ? "the other log" : `build ${previousBuild}`;
  const lastGood = lastGoodBuild === null ? "" : ` It built last in ${lastGoodBuild}.`;
  switch (change) {
    case "regression":
      return `A regression: ${previous} was good.`;
    case "same-cause":
      return `The same cause as in ${previous}.${lastGood}`;
    case "new-cause":
      return `A new cause: ${previous} failed for another.${lastGood}`;
    case "failed-before":
      return `It failed in ${previous} too; whether for this cause is not known.${lastGood}`;
    case "first-build":
      return changedPackages ? "The other log has no result." : "No earlier build has a result in this chroot.";
  }
}

function besideProject(change: Change, other: string): string {
  switch (change) {
    case "regression":
      return `It fails only here, and builds in ${other}.`;
    case "same-cause":
      return `It fails in ${other} too, for the same cause.`;
    case "new-cause":
      return `It fails in ${other} too, for another cause.`;
    case "failed-before":
      return `It fails in ${other} too.`;
    case "first-build":
      return `It has no result in ${other}.`;
  }
}

function sinceSaved(change: Change, file: string): string {
  switch (change) {
    case "regression":
      return `A new failure: it had succeeded in ${file}.`;
    case "first-build":
      return `A new failure: it had no result in ${file}.`;
    case "new-cause":
      return `It failed for another cause in ${file}.`;
    case "same-cause":
      return `It failed for the same cause in ${file}.`;
    case "failed-before":
      return `It failed in ${file} too.`;
  }
}
