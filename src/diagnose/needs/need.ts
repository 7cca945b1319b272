/** What a name in a message stands for. */
export interface Meaning {
  /** As BuildRequires would name it, where that follows from the log. Otherwise as it is said. */
  readonly name: string;
  /** A template: `$<names>` are the needs that share it, and its other fields are the first one's. */
  readonly nextStep: string;
  /** The template for a package that brings its dependencies along as a source. */
  readonly whenVendored?: string;
  /** It is a part of the package itself, so no BuildRequires would bring it. */
  readonly isOwn?: true;
  /** The log does not tell which package has it, nor that any has. */
  readonly isUnsure?: true;
  /** Adding it to BuildRequires is one way out of several, so no patch does that. */
  readonly hasAlternative?: true;
  /** What to put into BuildRequires, where `name` is that of a file. */
  readonly packageName?: string;
  /** Packages that would have it, besides those that its name suggests. */
  readonly providers?: readonly string[];
  /** The interpreter that looked for it. */
  readonly language?: string;
}

/** Something that the build lacks, or has in the wrong version. */
export interface Need extends Meaning {
  /** As the log names it. */
  readonly said: string;
  /** The versions that would do, in the tool's own notation. */
  readonly wanted: string | undefined;
  /** The version that is installed. */
  readonly found: string | undefined;
  /** The package that needs it, where that is not the one being built. */
  readonly by: string | undefined;
}

/** The message that a name is read in. */
export interface Message {
  readonly packageName: string | null;
  readonly message: string;
}

/** What the names of one ecosystem mean. */
export type Naming = (said: string, context: Message) => Meaning;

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
export function provided(form: (said: string) => string, more: Partial<Meaning> = {}): Naming {
  return (said) => ({ name: form(said), nextStep: addIt, ...more });
}

/** Names that no package is known by. The log's word is passed on, and no package is guessed. */
export function asSaid(nextStep: string): Naming {
  return (said) => ({ name: said, nextStep });
}

export const something = asSaid("Add the package that provides $<names> to BuildRequires, or turn that feature off.");

/** Whether a file, directory or module is named after the package. */
export function isNamedAfter(name: string, { packageName }: Message): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(/^(?:python\d*-|perl-|rubygem-|lib)|[-_.]/g, "");
  return packageName !== null && bare(name) === bare(packageName);
}

/** An entry of a list in quotes of any kind. */
export const quotedName = /['‘`"](?<name>[\w.+-]+)['’"]/;
