// The remedies for a `%files` section that does not fit what was installed.
import { basename, dirname } from "node:path/posix";
import type { Layout, LostEntry, Remedy } from "../../model/remedy.ts";
import { globPattern } from "../../spec/globs.ts";
import { directoriesOf } from "../../spec/new-entries.ts";
import { listSome } from "../../text/words.ts";
import { type Context, layoutOf, linesOf } from "../context.ts";
import { withoutBuildroot } from "../explain/summary.ts";
import { byHand, type FailureFacts } from "./advice.ts";
import { placedBy } from "./placed.ts";

/** The size of a remedy is limited, because one is kept with each failure and a project can have thousands. */
const maxPaths = 5000;
const maxLostEntries = 100;
const maxCandidates = 200;

/** Files that no package should list where they are, and what to do instead. */
function misplacements({ libdir, sbindir }: Layout): (readonly [RegExp | null, string])[] {
  return [
    [
      /^\/usr\/local\//,
      "Install into %{_prefix}, and not /usr/local: pass PREFIX=%{_prefix}, or the build system's own option.",
    ],
    [/^\/usr\/(?:etc|var)\//, "Pass the build %{_sysconfdir} and %{_localstatedir}, which are not below the prefix."],
    [
      /^\/usr\/(?:man|doc|info)\//,
      "Pass the build %{_mandir}, %{_docdir} and %{_infodir}, which are below /usr/share.",
    ],
    [
      /BUILDROOT|^\/builddir\//,
      "%{buildroot} is given twice. Pass it as DESTDIR alone, and not as a part of the prefix.",
    ],
    [
      sbindir === "/usr/bin" ? /^(?:\/usr)?\/sbin\// : null,
      "Since Fedora 42, %{_sbindir} is /usr/bin. Make %install use %{_sbindir} in place of a fixed /usr/sbin.",
    ],
    [
      libdir === "/usr/lib64" ? /^\/usr\/lib\/(?:lib[^/]+\.(?:so|a)\b|pkgconfig\/|cmake\/)/ : null,
      "Libraries belong in %{_libdir}, which is /usr/lib64 here. Pass that to the build, as LIBDIR or its like.",
    ],
    [
      /\.la$|^\/usr\/share\/info\/dir$|\/(?:perllocal\.pod|\.packlist)$/,
      "No package ships such a file. Remove it at the end of %install, and list any others in %files.",
    ],
    [
      /^\/usr\/(?:lib|src)\/debug\//,
      "These belong to the debuginfo packages. Leave %debug_package on, and give the spec a %build section.",
    ],
  ];
}

export function remedyForUnpackaged({ lists }: FailureFacts, context: Context): Remedy | null {
  const paths = lists.of("error").names?.filter((name) => name.startsWith("/"));
  if (!paths?.length || paths.length > maxPaths) return null;
  const layout = layoutOf(context);
  const unpackaged = new Set(paths.map(withoutCompression));
  const packaged = placedBy(linesOf(context.notes.installLines)).filter(
    (path) => !unpackaged.has(withoutCompression(path)),
  );
  const own = new Set(paths.flatMap(directoriesOf));
  // Build systems announce new directories just as they do files, so the unpackaged files' directories are left out.
  const occupied = new Set(
    packaged
      .filter((path) => !own.has(path))
      .flatMap(directoriesOf)
      .filter((directory) => own.has(directory)),
  );
  return adviseOnPlace(paths, layout) ?? { kind: "package-files", paths, occupied: [...occupied], layout };
}

export function remedyForLost({ lists }: FailureFacts, context: Context): Remedy | null {
  const names = lists.of("error").names?.filter((name) => name.includes("BUILDROOT"));
  if (!names?.length || names.length > maxLostEntries) return null;
  const layout = layoutOf(context);
  const placed = placedBy(linesOf(context.notes.installLines));
  const documents = linesOf(context.notes.unpackedDocuments).map((line) => basename(line));
  const lost = names
    .map((name) => withoutBuildroot(name.replace(/^"|"$/g, "")))
    .map((path) => renamedDocument(path, documents) ?? lostEntry(path, placed));
  return (
    adviseOnPlace(
      lost.flatMap(({ successors }) => successors),
      layout,
    ) ?? { kind: "mend-entries", lost, layout }
  );
}

/** Finds the new name of a document: LICENSE for `%license COPYING`, say, or README.md for `%doc README`. */
function renamedDocument(path: string, documents: readonly string[]): LostEntry | null {
  const sortOf = (name: string): string | undefined =>
    /^(?:README|LICEN|COPYING)/.exec(name)?.[0].replace("COPYING", "LICEN");
  const isCopied = /^\/usr\/share\/(?:doc|licenses)\/[^/]+\/[^/]+$/.test(path);
  const alike = documents.filter((name) => isCopied && sortOf(name) === sortOf(basename(path)));
  return alike.length > 0
    ? { path, successors: alike.map((name) => `${dirname(path)}/${name}`), neighbours: [] }
    : null;
}

function lostEntry(path: string, placed: readonly string[]): LostEntry {
  const name = globPattern(withoutCompression(basename(path)));
  const shape = globPattern(withoutNumbers(basename(path)));
  const files = new Set(placed);
  const all = [...new Set([...placed, ...placed.flatMap(directoriesOf)])];
  const neighbours = all.filter((each) => dirname(each) === dirname(path));
  const renumbered = neighbours.filter(
    (each) => shape.test(withoutNumbers(basename(each))) || shape.test(`${withoutNumbers(basename(each))}.`),
  );
  // A name such as `*` matches anything, and a program often shares its name with directories, so neither shows a move.
  const hasName = /[a-z]{2}/i.test(basename(path).replace(/^\*.*/, ""));
  const isProgram = (each: string): boolean => /\/(?:s?bin|libexec|games)\//.test(each);
  const moved = hasName
    ? all.filter(
        (each) => name.test(basename(each)) && isProgram(each) === isProgram(path) && mayHaveMovedTo(each, path, files),
      )
    : [];
  // A manual page that changes its section changes both its name and its directory.
  const pageOf = (each: string): string | undefined =>
    /^\/usr\/share\/man\/man\w+\/(.+)\.\d\w*(?:\.gz|\.?\*)?$/.exec(each)?.[1];
  const pages = placed.filter((each) => pageOf(path) !== undefined && pageOf(each) === pageOf(path));
  const successors = pages.length > 0 ? pages : renumbered.length > 0 && hasName ? renumbered : moved;
  return { path, successors: successors.slice(0, maxCandidates), neighbours: neighbours.slice(0, maxCandidates) };
}

/**
 * Whether a path may have moved to `candidate`. A glob or a directory counts as moved only where nothing but a number
 * or the top of the tree differs.
 */
function mayHaveMovedTo(candidate: string, path: string, placed: ReadonlySet<string>): boolean {
  const below = (each: string): string =>
    withoutNumbers(dirname(each)).replace(/^\/(?:usr\/(?:local\/)?)?(?:lib#?|share|libexec|etc)(?:\/|$)/, "");
  const isOneFile = placed.has(candidate) && (!path.includes("*") || /\.(?:so\b.*|\d\w*\*)$/.test(path));
  return isOneFile || below(candidate) === below(path);
}

function withoutNumbers(name: string): string {
  return name.replace(/\d+(?:\.\d+)*/g, "#");
}

function withoutCompression(path: string): string {
  return path.replace(/\.(?:gz|bz2|xz|zst)$/, "");
}

function adviseOnPlace(paths: readonly string[], layout: Layout): Remedy | null {
  for (const [pattern, advice] of misplacements(layout)) {
    const wrong = paths.filter((path) => pattern?.test(path));
    if (wrong.length > 0) return byHand(`%install puts down ${listSome(wrong, 2)}. ${advice}`);
  }
  return null;
}
