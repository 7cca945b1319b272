import type { FailureKind } from "../../model/vocabulary.ts";

/**
 * A known change in a compiler, a language or a library, with the message that it causes and the advice that mends the
 * code.
 */
export interface Hint {
  /** An example of the cause's line, followed by any other lines that the hint needs. */
  readonly sample: string;
  /** The pattern is matched against the cause's message, after its typographic quotes are made plain. */
  readonly pattern: RegExp;
  /** The hint fits only if one of the lines around the cause matches this too. */
  readonly beside?: RegExp;
  /** The hint fits only failures of these kinds. */
  readonly kinds?: readonly FailureKind[];
  /** The names that the package which has changed may have in a buildroot. */
  readonly about?: readonly string[];
  /** The first version with the change. The hint does not fit where the buildroot's is older. */
  readonly since?: string;
  /** Where the log lists the buildroot, the hint fits only if the package is in it. */
  readonly isOnlyIfInstalled?: true;
  /**
   * A template of the advice. `$<name>` is the patterns' group of that name, `$<file>` the cause's file, and
   * `$<installed>` the installed package.
   */
  readonly advice: string;
}

/** Sets `about` to these packages in each hint that does not give its own. */
export function about(packages: readonly string[], hints: readonly Hint[]): Hint[] {
  return hints.map((hint) => ({ about: packages, ...hint }));
}
