import type { Patch } from "./failure.ts";
import type { Build, Chroot } from "./snapshot.ts";
import { sourceChroot } from "./vocabulary.ts";

/**
 * Adds its patch to each failure of a build that has one. One spec serves all chroots, so a patch must suit them all.
 */
export function withPatches(build: Build, patchOf: (chroot: Chroot) => Patch | "awaited" | undefined): Build {
  const patches = build.chroots.map(patchOf);
  if (patches.includes("awaited")) {
    return {
      ...build,
      chroots: build.chroots.map((chroot, index) => (patches[index] ? { ...chroot, awaitsPatch: true } : chroot)),
    };
  }
  const chroots = build.chroots.map((chroot, index): Chroot => {
    const [own, { failure }] = [patches[index], chroot];
    if (typeof own !== "object" || failure === null) return chroot;
    const conflicts = (other: Chroot, at: number): boolean => {
      const theirs = patches[at];
      const reachedFiles =
        other.name !== sourceChroot && (other.state === "succeeded" || other.failure?.stage === "files");
      const passedPrep = failure.stage === "%prep" ? other.stages.some(({ stage }) => stage === "%build") : false;
      return (reachedFiles || passedPrep) && (typeof theirs !== "object" || theirs.diff !== own.diff);
    };
    // One more BuildRequires harms no chroot that has done without it.
    const other =
      own.diff === null || failure.remedy?.kind === "add-build-requires" ? undefined : build.chroots.find(conflicts);
    const patch: Patch = other
      ? { diff: null, reason: `the change does not suit ${other.name}, so it needs a condition` }
      : own;
    const advice = patch.diff === null && patch.advice ? { nextStep: patch.advice, paste: undefined } : {};
    return { ...chroot, failure: { ...failure, ...advice, patch } };
  });
  return { ...build, chroots };
}
