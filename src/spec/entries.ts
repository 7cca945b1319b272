// The entries of a spec's `%files` sections.
import type { Layout } from "../model/remedy.ts";
import { withDirectories } from "./directories.ts";
import { globPattern } from "./globs.ts";
import { expand } from "./macros.ts";
import { isCode, type Section, type Spec, type SpecLine, sectionsOf } from "./parse.ts";

export interface Entry {
  readonly section: Section;
  readonly line: SpecLine;
  /** The entry as the spec has it, with its quotes. `offset` is where that starts in the line. */
  readonly written: string;
  readonly offset: number;
  /** The entry with its known macros expanded. A relative glob is a path in the sources, for `%doc` or `%license`. */
  readonly glob: string;
  /** The directives on the entry's line, without their `%`, such as `dir`, `doc` and `exclude`. */
  readonly directives: readonly string[];
}

const directive =
  /%(dir|doc|docdir|license|ghost|exclude|config|attr|defattr|verify|lang|caps|pycached|artifact|missingok|readme)(?:\s*\([^)]*\))?(?!\w)/g;

export function entriesOf(spec: Spec, layout: Layout): Entry[] {
  const macros = withDirectories(spec.macros, layout);
  return sectionsOf(spec, "files").flatMap((section) =>
    section.lines.filter(isCode).flatMap((line) => {
      if (/^\s*%(?:global|define)\s/.test(line.text)) return [];
      const directives = [...line.text.matchAll(directive)].map(([, name = ""]) => name);
      const rest = line.text.replace(directive, (text) => " ".repeat(text.length));
      return [...rest.matchAll(/"[^"]*"|\S+/g)].map(({ 0: written, index: offset }) => {
        const glob = expand(written.replace(/^"|"$/g, ""), macros);
        return { section, line, written, offset, glob, directives };
      });
    }),
  );
}

/** Whether the entry expands to an absolute path, so that it is known which files it is about. */
export function isAbsolute({ glob }: Entry): boolean {
  return glob.startsWith("/");
}

/** Makes a test of whether one of these entries puts a path into a package, or leaves it out on purpose. */
export function claimedBy(entries: readonly Entry[]): (path: string) => boolean {
  const patterns = entries
    .filter((entry) => isAbsolute(entry) && !entry.directives.includes("docdir"))
    .map(({ glob, directives }) => globPattern(glob, directives.includes("dir") ? "itself" : "below"));
  return (path) => patterns.some((pattern) => pattern.test(path));
}
