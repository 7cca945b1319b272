// The entries of a spec's `%files` sections.
import type { Layout } from "../model/remedy.ts";
import { withDirectories } from "./directories.ts";
import { globPattern } from "./globs.ts";
import { expand } from "./macros.ts";
import { isCode, type Section, type Spec, type SpecLine, sectionsOf } from "./parse.ts";

export interface Entry {
  readonly section: Section;
  readonly line: SpecLine;
  /** As it is written, with its quotes, and where in the line that starts. */
  readonly written: string;
  readonly offset: number;
  /** With the macros that are known replaced. A relative one is in the sources, for `%doc` or `%license`. */
  readonly glob: string;
  /** Such as `dir`, `doc` and `exclude`. */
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

/** Whether it is known which paths the entry is about. */
export function isAbsolute({ glob }: Entry): boolean {
  return glob.startsWith("/");
}

/** Tells whether one of these entries puts a path into a package, or leaves it out on purpose. */
export function claimedBy(entries: readonly Entry[]): (path: string) => boolean {
  const patterns = entries
    .filter((entry) => isAbsolute(entry) && !entry.directives.includes("docdir"))
    .map(({ glob, directives }) => globPattern(glob, directives.includes("dir") ? "itself" : "below"));
  return (path) => patterns.some((pattern) => pattern.test(path));
}
