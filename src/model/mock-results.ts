import type { BuilderLog } from "./builder-log.ts";

/** Whether mock has been started again since the verdict in its `build.log`. The new run need not be another build. */
export function isReopened({ verdict, mockUse }: BuilderLog): boolean {
  return verdict !== null && mockUse === "unknown";
}

/** Whether `root.log`, rather than `build.log`, tells how the build in mock's result directory stands. */
export function rootLogTells(build: BuilderLog | undefined, root: BuilderLog): boolean {
  // Mock installs packages before, between and after its runs of rpmbuild, and only root.log tells when that fails.
  if (!build?.stage || root.verdict === "failed") return true;
  // A second build into the same directory adds nothing else to build.log until its buildroot is ready.
  return isReopened(build) && root.mockUse === "build";
}
