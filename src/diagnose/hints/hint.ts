import type { FailureKind } from "../../model/vocabulary.ts";

/** A known change of a compiler, a language or a library, by the message that it causes, and what mends the code. */
export interface Hint {
  /** The cause's line, then any others that the hint needs. */
  readonly sample: string;
  /** Matched against the cause's message, with plain quotes for the typographic ones. */
  readonly pattern: RegExp;
  /** The hint fits only if one of the lines around the cause matches this too. */
  readonly beside?: RegExp;
  /** It fits only failures of these kinds. */
  readonly kinds?: readonly FailureKind[];
  /** The names that the package which has changed may have in a buildroot. */
  readonly about?: readonly string[];
  /** The first version with the change. The hint does not fit where the buildroot's is older. */
  readonly since?: string;
  /** Where the log lists the buildroot, the hint fits only if the package is in it. */
  readonly isOnlyIfInstalled?: true;
  /** A template. `$<name>` is that group of the patterns, `$<file>` the cause's file, and `$<installed>` the package. */
  readonly advice: string;
}

/** Hints about one package. */
export function about(packages: readonly string[], hints: readonly Hint[]): Hint[] {
  return hints.map((hint) => ({ about: packages, ...hint }));
}
