import type { Stage } from "../../model/vocabulary.ts";

/**
 * The build sections, in the order in which rpmbuild runs them. Its other scripts, such as `%doc` and `rmbuild`, run
 * none of the package's code.
 */
const buildSections: readonly (readonly [section: string, stage: Stage])[] = [
  ["mkbuilddir", "%prep"],
  ["prep", "%prep"],
  ["generate_buildrequires", "%generate_buildrequires"],
  ["conf", "%conf"],
  ["build", "%build"],
  ["install", "%install"],
  ["check", "%check"],
];

/** Returns a section's place in the order of the build, or -1 for anything but a build section. */
export function orderOf(section: string | undefined): number {
  return buildSections.findIndex(([name]) => name === section);
}

export function stageOfSection(section: string): Stage {
  return buildSections[orderOf(section)]?.[1] ?? "files";
}

/** The scripts that rpmbuild ends with, unless it is given `--noclean`. Older versions call `rmbuild` `--clean`. */
export const cleaningSections: ReadonlySet<string | undefined> = new Set(["clean", "rmbuild", "--clean"]);
