import type { Stage } from "../../model/vocabulary.ts";

/** In the order in which rpmbuild runs them. Its other scripts, such as `%doc` and `rmbuild`, run none of the package. */
const buildSections: readonly (readonly [section: string, stage: Stage])[] = [
  ["mkbuilddir", "%prep"],
  ["prep", "%prep"],
  ["generate_buildrequires", "%generate_buildrequires"],
  ["conf", "%conf"],
  ["build", "%build"],
  ["install", "%install"],
  ["check", "%check"],
];

/** -1 for none, or for a script that is no build section. */
export function orderOf(section: string | undefined): number {
  return buildSections.findIndex(([name]) => name === section);
}

export function stageOfSection(section: string): Stage {
  return buildSections[orderOf(section)]?.[1] ?? "files";
}

/** rpmbuild ends with these, where it is not told `--noclean`. `--clean` is what older ones call `rmbuild`. */
export const cleaningSections: ReadonlySet<string | undefined> = new Set(["clean", "rmbuild", "--clean"]);
