// The words of the public JSON format. Scripts depend on them: add, never rename.

export const states = ["pending", "running", "succeeded", "failed", "canceled", "skipped", "forked"] as const;
export type State = (typeof states)[number];

/** The phases that `backend.log` tells, in their order. */
export const workerPhases = [
  "starting",
  "allocating",
  "preparing",
  "building",
  "collecting",
  "signing",
  "publishing",
  "finalizing",
] as const;
export type WorkerPhase = (typeof workerPhases)[number];

export const phases = ["queued", "importing", ...workerPhases, "done"] as const;
export type Phase = (typeof phases)[number];

export const stages = [
  "source",
  "buildroot",
  "srpm",
  "builddep",
  "%prep",
  "%generate_buildrequires",
  "%conf",
  "%build",
  "%install",
  "%check",
  "files",
] as const;
export type Stage = (typeof stages)[number];

export const failureKinds = [
  "source",
  "dependency",
  "patch",
  "configure",
  "compile",
  "link",
  "test",
  "packaging",
  "timeout",
  "out-of-memory",
  "disk-full",
  "network",
  "infrastructure",
  "signing",
  "publishing",
  "unknown",
] as const;
export type FailureKind = (typeof failureKinds)[number];

/** Whose fault a failure is. Where it is Copr's, submitting again may help. */
export const blames = ["package", "copr", "unknown"] as const;
export type Blame = (typeof blames)[number];

/** The two formats that a log can have. */
export type LogKind = "backend" | "builder";

/** The part that a log plays for its chroot. Copr writes the first two, and mock the others, in the builder format. */
export type LogRole = "backend" | "builder" | "mock-build" | "mock-root";

/** Copr files a build's source (SRPM) task under this name, beside its real chroots. */
export const sourceChroot = "srpm-builds";

export function isFinal(state: State): boolean {
  return state !== "pending" && state !== "running";
}

/** Whether a build or a chroot in this state has produced its packages. */
export function isGood(state: State): boolean {
  return state === "succeeded" || state === "forked";
}

export function isBad(state: State): boolean {
  return state === "failed" || state === "canceled";
}
