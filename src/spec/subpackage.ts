// Chooses the `%files` section that a new file belongs in.
import { basename, dirname } from "node:path/posix";
import { NoPatch } from "./edit.ts";
import { type Entry, isAbsolute } from "./entries.ts";
import type { Section } from "./parse.ts";

interface Role {
  readonly paths: RegExp;
  /** Patterns for the names of the subpackages that are meant for such files, the best first. */
  readonly homes: readonly RegExp[];
  /** The packaging guidelines keep such files out of the main package. */
  readonly needsOwnPackage?: true;
}

const roles: readonly Role[] = [
  { paths: /\.a$/, homes: [/-static$/], needsOwnPackage: true },
  {
    paths:
      /^\/usr\/include\/|^\/usr\/lib(?:64)?\/[^/]+\.so$|\/(?:pkgconfig|cmake|aclocal|gir-1\.0|vapi)\/|\/man[23]\/.*\.[23](?:\.|\*|$)/,
    homes: [/-devel$/, /-headers$/],
    needsOwnPackage: true,
  },
  {
    paths: /^\/usr\/lib(?:64)?\/(?:[^/]+\.so\.|girepository-1\.0\/)/,
    homes: [/-libs?$/, /^lib(?!.*-(?:devel|static|docs?)$)/],
  },
  { paths: /\/site-packages\//, homes: [/^python3?-(?!.*-docs?$)/] },
  {
    paths: /^\/usr\/share\/(?:gtk-doc|help|devhelp)\/|^\/usr\/share\/doc\/.*\/(?:html|examples)\//,
    homes: [/-docs?$/],
  },
  { paths: /^\/usr\/share\/locale\//, homes: [/-(?:lang|langpacks?|i18n)$/] },
];

/** Subpackages that get a file only for its role, or because it lies in a directory that is theirs alone. */
const specialPackage = /-(?:devel|static|docs?|headers|libs?)$/;
/** With this many directories in common, as in `/usr/share/hello/themes`, two paths belong together. */
const minSharedDepth = 3;

export function sectionFor(
  unit: string,
  sections: readonly Section[],
  entries: readonly Entry[],
  mainName: string | null,
): Section {
  const role = roleOf(unit);
  const placed = entries.filter((entry) => isAbsolute(entry) && !entry.directives.includes("exclude"));
  const related = placed
    .filter(({ glob, section }) => sections.includes(section) && (roleOf(glob) ?? roleOf(`${glob}/`)) === role)
    .map((entry) => ({ section: entry.section, ...closeness(unit, entry.glob) }))
    .filter(({ section, depth, isBeside }) =>
      role
        ? true
        : depth >= minSharedDepth + Number(unit.includes("/man/")) ||
          (isBeside && !specialPackage.test(section.packageName ?? "")),
    )
    .map(({ section, depth, letters }) => ({
      section,
      depth,
      letters,
      isMain: Number(section.packageName === mainName),
    }))
    .sort((a, b) => b.depth - a.depth || b.letters - a.letters || b.isMain - a.isMain);
  const [homes = []] = (role?.homes ?? [])
    .map((home) => sections.filter(({ packageName }) => home.test(packageName ?? "")))
    .filter((found) => found.length > 0);
  const main =
    sections.find(({ packageName }) => packageName === mainName) ?? (sections.length === 1 ? sections[0] : undefined);
  const section =
    (related.find((each) => homes.includes(each.section)) ?? related[0])?.section ??
    homes[0] ??
    (role?.needsOwnPackage ? undefined : main);
  if (section === undefined) throw new NoPatch(`no subpackage of the spec is plainly the one for ${unit}`);
  return section;
}

function roleOf(path: string): Role | undefined {
  return roles.find(({ paths }) => paths.test(path));
}

/**
 * Measures how close a new path is to an entry. `depth` counts their common directories, and `letters` the common
 * prefix of their names, if that is at least four letters long.
 */
function closeness(unit: string, glob: string): { depth: number; letters: number; isBeside: boolean } {
  const [one, other] = [unit.split("/").slice(1), glob.split("/").slice(1)];
  const differing = one.findIndex((part, index) => part !== other[index]);
  const [name, otherName] = [basename(unit), basename(glob)];
  const alike = [...name].findIndex((letter, index) => letter !== otherName[index]);
  const letters = alike < 0 ? name.length : alike;
  const depth = Math.min(differing < 0 ? one.length : differing, one.length - 1);
  return { depth, letters: letters >= 4 ? letters : 0, isBeside: dirname(unit) === dirname(glob) };
}
