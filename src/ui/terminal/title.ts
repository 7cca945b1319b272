import type { Snapshot } from "../../model/snapshot.ts";
import { formatStatusLine } from "../../report/status-line.ts";
import { bundleOfBuild, countChroots } from "../state/bundles.ts";

const fewBuilds = 20;

/** The status line looks at every chroot. That of many builds is only counts, so it is kept until one changes. */
export function titleMaker(): (snapshot: Snapshot) => string {
  let last = { basis: "", title: "" };
  return (snapshot) => {
    const { builds, errors } = snapshot;
    const basis = JSON.stringify([builds.length, errors.length, countChroots(builds.map(bundleOfBuild))]);
    if (builds.length <= fewBuilds || basis !== last.basis)
      last = { basis, title: formatStatusLine(snapshot, "copr-watch").replace(/\d[✓✗▶·!○]$/, "$& chroots") };
    return last.title;
  };
}
