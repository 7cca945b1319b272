/** Something that the build lacks, or has in the wrong version. */
export interface Need {
  /** As the log names it. */
  readonly said: string;
  /** As BuildRequires would, where that follows from the log. Otherwise as it is said. */
  readonly name: string;
  /** The versions that would do, in the tool's own notation. */
  readonly wanted: string | undefined;
  /** The version that is installed. */
  readonly found: string | undefined;
  /** The package that needs it, where that is not the one being built. */
  readonly by: string | undefined;
  /** It is a part of the package itself, so no BuildRequires would bring it. */
  readonly isOwn: boolean;
  /** A template: `$<names>` are the needs that share it, and its other fields are the first one's. */
  readonly nextStep: string;
}

/** What a name is read against. */
export interface Context {
  readonly packageName: string | null;
  /** The whole message. */
  readonly message: string;
}

/** What the names of one ecosystem mean. */
export type Naming = (said: string, context: Context) => Pick<Need, "name" | "nextStep"> & { readonly isOwn?: true };

/** One way in which a tool says what it needs. */
export interface Wording {
  /** A message, its lines joined by spaces. */
  readonly sample: string;
  /** What the sample says is missing. */
  readonly gives: readonly string[];
  /** Captures a `list`, or a `name` with any of `found`, `by` and a version: `wanted`, `least` or `exact`. */
  readonly pattern: RegExp;
  /** Captures the same in each entry of the `list`. */
  readonly entry?: RegExp;
  /** For a pattern that captures no name. */
  readonly name?: string;
  readonly naming: Naming;
  /**
   * Such a line is a signature too, of a missing dependency.
   * - `clue`: it counts shortly before a failure
   * - `root`: it also explains a failed test that it stands beside
   */
  readonly alone?: "clue" | "root";
  /** For such a signature: a line beside it that is read as a part of its message. */
  readonly mentions?: RegExp;
}

export const addIt = "Add BuildRequires: $<names>";

/** Names that packages provide in this form, such as `perl(HTTP::Daemon)`. */
export function provided(form: (said: string) => string, nextStep = addIt): Naming {
  return (said) => ({ name: form(said), nextStep });
}

/** Names that no package is known by. The log's word is passed on, and no package is guessed. */
export function asSaid(nextStep: string): Naming {
  return (said) => ({ name: said, nextStep });
}

export const something = asSaid("Add the package that provides $<names> to BuildRequires, or turn that feature off.");

/** Whether a file, directory or module is named after the package. */
export function isNamedAfter(name: string, { packageName }: Context): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(/^(?:python\d*-|lib)|[-_.]/g, "");
  return packageName !== null && bare(name) === bare(packageName);
}

/** An entry of a list in quotes of any kind. */
export const quotedName = /['‘`"](?<name>[\w.+-]+)['’"]/;
