import type { Range } from "../../../model/log-pages.ts";

const name = String.raw`[^\s/'"‘’:;,=()]{1,200}`;
/** Matches rpm's top directory, which may follow a compiler's flag with no space. */
const top = String.raw`(?:(?<![\w./…-])|(?<=-[IBLSHo]|-isystem))(?:/[\w.+-]{1,64}){1,6}?`;

// /builddir/build/BUILD/hello-1-build/BUILDROOT       <- rpm 4.20 and later
// /builddir/build/BUILDROOT/hello-1-1.fc40.x86_64
const buildroot = `/(?:BUILD/${name}-build/BUILDROOT(?![\\w-])|BUILDROOT/${name}-${name})`;
// /builddir/build/BUILD/hello-1-build/hello-1/        <- rpm 4.20 and later
// /home/abuild/rpmbuild/BUILD/hello-1/
const sources = `/BUILD(?:/${name}-build(?=/))?(?:/${name}(?=/))?(?=/)|(?=/(?:SOURCES|SPECS|S?RPMS)/)`;
const directory = new RegExp(`${top}(?:(${buildroot})|${sources})`, "g");

/** Finds the paths in a line that are the same all through a build, each with the short text that replaces it. */
export function buildDirectoriesIn(line: string): { range: Range; standIn: string }[] {
  return [...line.matchAll(directory)].map(({ 0: path, 1: isBuildroot, index }) => ({
    range: [index, index + path.length],
    // Three dots are used because "…" becomes "~" in an ASCII locale, and would read as the home directory.
    standIn: isBuildroot ? "%{buildroot}" : "...",
  }));
}
