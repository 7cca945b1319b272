import type { Failure } from "../model/failure.ts";
import { type Build, failedChroots, type Snapshot } from "../model/snapshot.ts";
import { listSome } from "../text/words.ts";
import { nameOf } from "./rows.ts";
import { titleOf } from "./wording.ts";

/** What `--format patch` prints: diffs on standard output, and on standard error what they leave unmended. */
export interface PatchReport {
  readonly diffs: string;
  readonly remarks: readonly string[];
}

export function patchReport({ builds, state }: Pick<Snapshot, "builds" | "state">): PatchReport {
  const reports = builds.map((build) => reportOn(build, builds.length > 1 ? ` for ${titleOf(build.identity)}` : ""));
  // Two builds of one package would give two diffs of one file, of which the second does not apply.
  const byFile = new Map(reports.flatMap(({ diffs }) => (diffs ? [[diffs.split("\n", 1)[0], diffs] as const] : [])));
  const hasFailure = failedChroots(builds).length > 0 || builds.length === 0;
  const nothingFailed = `No patch: ${state === "running" || state === "pending" ? "nothing has failed so far" : "nothing has failed"}.`;
  return {
    diffs: [...byFile.values()].join(""),
    remarks: hasFailure ? reports.flatMap(({ remarks }) => remarks) : [nothingFailed],
  };
}

/** Where a build's chroots need different patches, the one that mends the most chroots is printed. */
function reportOn(build: Build, title: string): PatchReport {
  const failed = build.chroots.flatMap((chroot) =>
    chroot.failure ? { name: nameOf(chroot), failure: chroot.failure } : [],
  );
  const diffs = failed.flatMap(({ failure }) => failure.patch?.diff ?? []);
  const countOf = (diff: string): number => diffs.filter((other) => other === diff).length;
  const [best = ""] = diffs.toSorted((a, b) => countOf(b) - countOf(a));
  const unmended = failed.filter(({ failure }) => failure.patch?.diff !== best);
  const [first] = unmended;
  if (first === undefined) return { diffs: best, remarks: [] };
  if (best)
    return {
      diffs: best,
      remarks: [
        `The patch${title} does not mend ${listSome(
          unmended.map(({ name }) => name),
          4,
        )}.`,
      ],
    };
  return { diffs: "", remarks: [`No patch${title}: ${whyNoPatch(first.failure)}.`] };
}

/** Returns the words that complete "No patch: …". */
export function whyNoPatch({ patch, summary }: Failure): string {
  return patch?.diff === null ? patch.reason : `no change of the spec is sure to mend "${summary}"`;
}
