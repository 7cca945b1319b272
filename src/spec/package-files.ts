// Adds unpackaged files to `%files`.
import { dirname } from "node:path/posix";
import type { SpecRemedy, SpecTraces } from "../model/remedy.ts";
import { type Edit, NoPatch } from "./edit.ts";
import { claimedBy, type Entry, entriesOf, isAbsolute } from "./entries.ts";
import { globPattern } from "./globs.ts";
import { expand } from "./macros.ts";
import { mannerOf } from "./manner.ts";
import { directoriesOf, linesFor, type Manner, translation, unitsOf } from "./new-entries.ts";
import { isCode, type Section, type Spec, type SpecLine, sectionsOf, unconditionalLines } from "./parse.ts";
import { sectionFor } from "./subpackage.ts";

export function packageFiles(
  spec: Spec,
  { paths, occupied, layout }: Extract<SpecRemedy, { kind: "package-files" }>,
  { packages }: SpecTraces,
): Edit[] {
  const sections = sectionsOf(spec, "files").filter(
    ({ packageName, header }) => packages.includes(packageName ?? "") || (header?.depth === 0 && packages.length === 0),
  );
  const entries = entriesOf(spec, layout).filter(({ section }) => sections.includes(section));
  const listed = paths.find(claimedBy(entries.filter(({ glob }) => !glob.includes("%"))));
  if (listed !== undefined) throw new NoPatch(`the spec lists ${listed} already, or does so under a condition`);

  const manner = mannerOf(spec, entries, layout);
  const sectionOf = (unit: string): Section => sectionFor(unit, sections, entries, spec.name);
  const translations = canFindLang(spec, entries) ? paths.filter((path) => translation.test(path)) : [];
  const others = paths.filter((path) => !translations.includes(path));
  const isOccupied = occupancyOf(entries, occupied, paths);
  const additions = unitsOf(others, spec.name, isOccupied).map(
    (unit): Edit => ({ line: placeFor(unit, sectionOf(unit), entries), added: linesFor(unit, others, manner) }),
  );
  return [...additions, ...findLang(spec, translations, sections, sectionOf, manner)];
}

/** Makes a test of whether a directory is occupied, which it is when an existing entry is, or may be, inside it. */
function occupancyOf(
  entries: readonly Entry[],
  occupied: readonly string[],
  paths: readonly string[],
): (directory: string) => boolean {
  const taken = entries.filter(isAbsolute).flatMap(({ glob }) => [...directoriesOf(glob), glob]);
  const patterns = [...new Set(taken)].map((glob) => globPattern(glob));
  // There is no telling which paths a generated list (`-f`) or an entry with an unknown macro holds.
  const isUnsure = entries.some(
    ({ glob, section }) => glob.startsWith("%") || /-f\s+(?!\S+\.lang\b)/.test(section.header?.text ?? ""),
  );
  const hasOneSection = new Set(entries.map(({ section }) => section)).size <= 1;
  const answers = new Map(
    [...new Set(paths.flatMap(directoriesOf))].map((directory) => [
      directory,
      (isUnsure && !hasOneSection) ||
        occupied.includes(directory) ||
        patterns.some((pattern) => pattern.test(directory)),
    ]),
  );
  return (directory) => answers.get(directory) ?? true;
}

/** Finds the line to add an entry after: the last one about the same directory, or else the last of the section. */
function placeFor(unit: string, section: Section, entries: readonly Entry[]): SpecLine {
  const lines = unconditionalLines(section).filter(isCode);
  const beside = entries.findLast(({ line, glob }) => lines.includes(line) && dirname(glob) === dirname(unit));
  const line = beside?.line ?? lines.at(-1) ?? section.header;
  if (line === null) throw new NoPatch("the spec has no %files section");
  return line;
}

/**
 * Whether `%find_lang` can be added to `%install`. It writes its list into the script's current directory, and `%files`
 * reads the list from the directory that the script started in.
 */
function canFindLang(spec: Spec, entries: readonly Entry[]): boolean {
  const [install, ...others] = sectionsOf(spec, "install");
  const leavesDirectory = install?.lines.some(({ text }) => /^\s*(?:cd|exit)\s/.test(text)) ?? true;
  return others.length === 0 && !leavesDirectory && !entries.some(({ glob }) => glob.startsWith("/usr/share/locale"));
}

function findLang(
  spec: Spec,
  paths: readonly string[],
  sections: readonly Section[],
  sectionOf: (unit: string) => Section,
  { name }: Manner,
): Edit[] {
  const [install] = sectionsOf(spec, "install");
  const last = install && (unconditionalLines(install).findLast(isCode) ?? install.header);
  if (paths[0] === undefined || !last) return [];
  const { header } = sections.find((section) => /\.lang\b/.test(section.header?.text ?? "")) ?? sectionOf(paths[0]);
  const domains = [...new Set(paths.map((path) => translation.exec(path)?.groups?.domain ?? ""))];
  const script = install.lines.map(({ text }) => `${expand(text, spec.macros)} `);
  const isFound = (domain: string): boolean => script.some((line) => line.startsWith(`%find_lang ${domain} `));
  const write = (domain: string): string => (domain === name ? "%{name}" : domain);
  if (header === null || domains.some((domain) => expand(header.text, spec.macros).includes(` ${domain}.lang`))) {
    throw new NoPatch("the spec lists these translations already");
  }
  // After a conditional block the line goes below its %endif, so that it follows all that installs files.
  const end = install.lines.findLast(isCode) ?? last;
  const line = { ...end, index: end === last ? last.index : endOfBlock(spec, end, last.depth) };
  return [
    { line, added: domains.filter((domain) => !isFound(domain)).map((domain) => `%find_lang ${write(domain)}`) },
    { line: header, text: [header.text.trimEnd(), ...domains.map((domain) => `-f ${write(domain)}.lang`)].join(" ") },
  ];
}

/** The index of the `%endif` at which a line's conditionals are closed down to `depth`. */
function endOfBlock({ text }: Spec, line: SpecLine, depth: number): number {
  let open = line.depth;
  const closes = (later: string): boolean => {
    open += Number(/^\s*%if/.test(later)) - Number(/^\s*%endif\b/.test(later));
    return open <= depth;
  };
  return (
    line.index +
    1 +
    text
      .split("\n")
      .slice(line.index + 1)
      .findIndex(closes)
  );
}
