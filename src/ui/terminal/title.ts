import type { Snapshot } from "../../model/snapshot.ts";
import { formatStatusLine } from "../../report/status-line.ts";
import { bundleOfBuild, countChroots } from "../state/bundles.ts";

const fewBuilds = 20;

/**
 * Returns a function that makes the window title from the status line, which has to look at every chroot. With many
 * builds that line holds only counts, so the title is reused until a count changes.
 */
export function titleMaker(): (snapshot: Snapshot) => string {
  let last = { countsKey: "", title: "" };
  return (snapshot) => {
    const { builds, errors } = snapshot;
    const countsKey = JSON.stringify([builds.length, errors.length, countChroots(builds.map(bundleOfBuild))]);
    if (builds.length <= fewBuilds || countsKey !== last.countsKey)
      last = { countsKey, title: formatStatusLine(snapshot, "copr-watch").replace(/\d[✓✗▶·!○]$/, "$& chroots") };
    return last.title;
  };
}
