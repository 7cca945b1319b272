export const changes = ["regression", "same-cause", "new-cause", "failed-before", "first-build"] as const;

/**
 * How a failure compares with the result before it in the same chroot, or with what `--against` names.
 * `regression` means that the other result was good, and `failed-before` that it failed too, for an unknown cause.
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
  /**
   * How the buildroot differs from the last good build's, the likeliest suspects first. The list is `null` where a log
   * is gone or names no packages.
   */
  readonly changedPackages: readonly ChangedPackage[] | null;
  /** The history rests on the API alone, since the earlier builds' logs have not been read yet. */
  readonly isRough?: true;
}

/** What `--against` names for a project: another project, or a file that was saved from `--json`. */
export interface Against {
  readonly name: string;
  readonly isSaved: boolean;
}

/** Whether a failure is new, or has a new cause, compared with a saved snapshot. */
export function isNews(history: History | undefined): boolean {
  return history !== undefined && history.change !== "same-cause" && history.change !== "failed-before";
}
