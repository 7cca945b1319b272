export const changes = ["regression", "same-cause", "new-cause", "failed-before", "first-build"] as const;

/**
 * How a failure compares with the result before it in the same chroot, or with what `--against` names.
 * `regression`: that one was good. `failed-before`: it failed too, for a cause that is not known.
 */
export type Change = (typeof changes)[number];

/** A package of the buildroot. A version is `null` where it was not installed. */
export interface ChangedPackage {
  readonly name: string;
  readonly before: string | null;
  readonly after: string | null;
}

export interface History {
  readonly change: Change;
  readonly lastGoodBuild: number | null;
  readonly lastGoodUrl: string | null;
  readonly previousBuild: number | null;
  /** Against the last good build, the likeliest suspects first; `null` where a log is gone or lists none. */
  readonly changedPackages: readonly ChangedPackage[] | null;
  /** The earlier builds' logs have not come yet. */
  readonly isRough?: true;
}

/** What `--against` names for a project: another project, or a file that was saved from `--json`. */
export interface Against {
  readonly name: string;
  readonly isSaved: boolean;
}

/** Against a saved snapshot, the failure is new or has changed. */
export function isNews(history: History | undefined): boolean {
  return history !== undefined && history.change !== "same-cause" && history.change !== "failed-before";
}
