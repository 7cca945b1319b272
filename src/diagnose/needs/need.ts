/** What a name in a message stands for. */
export interface Meaning {
  /** The name as BuildRequires would have it, where that follows from the log, and otherwise as the log has it. */
  readonly name: string;
  /** A template of the advice. `$<names>` lists the needs that share it, and its other fields are the first need's. */
  readonly nextStep: string;
  /** The template that replaces `nextStep` for a package that vendors its dependencies. */
  readonly whenVendored?: string;
  /** The missing thing is a part of the package itself, so no BuildRequires would bring it. */
  readonly isOwn?: true;
  /** The log does not tell which package has the missing thing, or whether any does. */
  readonly isUnsure?: true;
  /** A new BuildRequires is only one of several fixes, so no patch is offered for it. */
  readonly hasAlternative?: true;
  /** What to put into BuildRequires, where `name` is that of a file. */
  readonly packageName?: string;
  /** Packages that would supply the missing thing, besides those that its name suggests. */
  readonly providers?: readonly string[];
  /** The language whose interpreter looked for the missing thing. */
  readonly language?: string;
}

/** Something that the build lacks, or has in the wrong version. */
export interface Need extends Meaning {
  /** The name exactly as the log has it. */
  readonly said: string;
  /** The versions that would do, in the tool's own notation. */
  readonly wanted: string | undefined;
  /** The version that is installed. */
  readonly found: string | undefined;
  /** The package that has this need, where that is not the one being built. */
  readonly by: string | undefined;
}

/** The message in which a name was found, and the package whose build printed it. */
export interface Message {
  readonly packageName: string | null;
  readonly message: string;
}

/** Interprets a name from a message by the conventions of one ecosystem. */
export type Naming = (said: string, context: Message) => Meaning;

/** One way in which a tool says what it needs. */
export interface Wording {
  /** An example of the message, with its lines joined by spaces. */
  readonly sample: string;
  /** The requirements that must be read from `sample`. */
  readonly gives: readonly string[];
  /**
   * The pattern captures a `list`, or a `name` with any of `found`, `by` and a version: `wanted`, `least` or `exact`.
   */
  readonly pattern: RegExp;
  /** A pattern for each entry of the captured `list`, with the same groups as `pattern` has for a single name. */
  readonly entry?: RegExp;
  /** The name of what is missing, for a pattern that captures none. */
  readonly name?: string;
  readonly naming: Naming;
  /**
   * Makes the wording a signature of a missing dependency too, so that its line can be a cause by itself.
   * - `clue`: the line counts shortly before a failure
   * - `root`: the line also explains a failed test that it stands beside
   */
  readonly alone?: "clue" | "root";
  /** Where `alone` is set, a nearby line that matches this is read as a part of the message. */
  readonly mentions?: RegExp;
}

export const addIt = "Add BuildRequires: $<names>";

/** Makes a `Naming` for things that packages provide in a fixed form, such as `perl(HTTP::Daemon)`. */
export function provided(form: (said: string) => string, more: Partial<Meaning> = {}): Naming {
  return (said) => ({ name: form(said), nextStep: addIt, ...more });
}

/** Makes a `Naming` for names that no package is known by. It passes the log's word on, and guesses no package. */
export function asSaid(nextStep: string): Naming {
  return (said) => ({ name: said, nextStep });
}

export const something = asSaid("Add the package that provides $<names> to BuildRequires, or turn that feature off.");

/** Whether a file, directory or module is named after the package. */
export function isNamedAfter(name: string, { packageName }: Message): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(/^(?:python\d*-|perl-|rubygem-|lib)|[-_.]/g, "");
  return packageName !== null && bare(name) === bare(packageName);
}

/** Matches one name of a list, in quotes of any kind. */
export const quotedName = /['‘`"](?<name>[\w.+-]+)['’"]/;
