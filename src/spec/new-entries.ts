// How new files are written into `%files`.
import { basename, dirname } from "node:path/posix";
import type { Layout } from "../model/remedy.ts";
import { withMacro } from "./directories.ts";

/** How a spec writes its entries. */
export interface Manner {
  readonly layout: Layout;
  /** The package's name and version, where they are to be written as macros. */
  readonly name: string | null;
  readonly version: string | null;
  readonly isDefined: (macro: string) => boolean;
  /** Whether the spec writes `%{_bindir}` rather than `%_bindir`. */
  readonly hasBraces: boolean;
}

export const translation = /^\/usr\/share\/locale\/(?<language>[\w@.-]+)\/LC_MESSAGES\/(?<domain>[\w.+-]+)\.mo$/;

/** Each directory inside these belongs to the one package that installs it, unless its name is among `namespaces`. */
const parentsOfOwnDirectories =
  /^\/usr\/(?:include|libexec|(?:lib(?:64)?|share)\/cmake|share\/(?:doc|licenses|gtk-doc\/html)|lib(?:64)?\/python[\d.]+\/site-packages)$/;
const namespaces =
  /^(?:__pycache__|gi|google|zope|sphinxcontrib|sys|linux|net|GL|X11|KF\d|kf\d|qt\d|python[\d.]+|git-core|HTML|installed-tests|cni|docker|podman|Modules)$/;
/** Directories that are shared even where their name contains the package's, as `bash-completion` contains `bash`. */
const sharedDirectories =
  /^\/[^/]+$|^\/(?:usr|var)\/[^/]+$|\/(?:applications|bash-completion|completions|icons|hicolor|locale|man\d?|metainfo|mime|pixmaps|pkgconfig|site-packages|system|systemd|doc|licenses|help|info|fonts|themes|python[\d.]+|perl5|vendor_perl)$/;

/**
 * Chooses what to list for these files: each file by itself, or a directory that is the package's own and wholly new,
 * with a slash at its end. `isOccupied` tells whether a directory already holds something that is packaged.
 */
export function unitsOf(
  paths: readonly string[],
  packageName: string | null,
  isOccupied: (directory: string) => boolean,
): string[] {
  const units = paths.map((path) => {
    const directories = directoriesOf(path);
    const own = directories.findIndex((directory) => isOwnDirectory(directory, packageName));
    const whole = own < 0 ? undefined : directories.slice(own).find((directory) => !isOccupied(directory));
    return whole === undefined ? path : `${whole}/`;
  });
  return [...new Set(units)];
}

/** The directories that lead to a path, the outermost first. */
export function directoriesOf(path: string): string[] {
  const parts = path.split("/");
  return parts.slice(2).map((_, index) => parts.slice(0, index + 2).join("/"));
}

/** The lines of `%files` for a file or a directory. `paths` are all the new files. */
export function linesFor(unit: string, paths: readonly string[], manner: Manner): string[] {
  if (!unit.startsWith("/etc/") || !unit.endsWith("/")) return [directiveFor(unit) + writePath(unit, manner)];
  // The user's changes to a file in /etc must survive an update, so a directory there is listed file by file.
  const files = paths.filter((path) => path.startsWith(unit));
  const directories = new Set(files.flatMap(directoriesOf).filter((directory) => `${directory}/`.startsWith(unit)));
  return [
    ...[...directories].map((directory) => `%dir ${writePath(directory, manner)}`),
    ...files.flatMap((file) => linesFor(file, [], manner)),
  ];
}

/** Writes a path as an entry of `%files`, with macros, and with a wildcard for what differs between releases. */
export function writePath(path: string, { layout, name, version, isDefined, hasBraces }: Manner): string {
  // A log can name any file, and in a spec `%` would run code. `?` matches such a character without being one.
  const inert = path.replace(/[^\p{L}\p{N} /._+@:,=~^-]/gu, "?");
  const [, macro = "", rest = ""] = /^(%\{\w+\})?(.*)/.exec(withMacro(inert, layout, isDefined)) ?? [];
  let tail = rest
    .replace(/\/python3\.\d+\//, "/python3.*/")
    .replace(/\.cpython-\d+[\w.-]*?(?=\.(?:so|pyc)$)/, ".cpython-*");
  if (/^\/usr\/share\/(?:man|info)\/.*[^/]$/.test(path)) tail = tail.replace(/(?:\.(?:gz|bz2|xz|zst))?$/, "*");
  if (version) tail = tail.replaceAll(`-${version}.dist-info`, "-%{version}.dist-info");
  if (version)
    tail = tail.replace(/(?<=-)([\d.]+)-py3\.\d+(?=\.egg-info)/, (all, it) =>
      it === version ? "%{version}-py*" : all,
    );
  if (name) tail = tail.replace(/(?<=\/)[^/]+/g, (part) => withName(part, name));
  const written = (hasBraces ? macro : macro.replace(/[{}]/g, "")) + tail;
  return written.includes(" ") ? `"${written}"` : written;
}

function withName(part: string, name: string): string {
  return part.startsWith(name) && /^(?:$|[-._])/.test(part.slice(name.length))
    ? `%{name}${part.slice(name.length)}`
    : part;
}

function directiveFor(path: string): string {
  const language = translation.exec(path)?.groups?.language;
  if (language !== undefined) return `%lang(${language}) `;
  if (path.startsWith("/usr/share/licenses/")) return "%license ";
  if (path.startsWith("/usr/share/doc/")) return "%doc ";
  return /^\/etc\/(?!bash_completion\.d\/)/.test(path) ? "%config(noreplace) " : "";
}

function isOwnDirectory(directory: string, packageName: string | null): boolean {
  const name = basename(directory);
  if (sharedDirectories.test(directory) || namespaces.test(name)) return false;
  if (parentsOfOwnDirectories.test(dirname(directory))) return true;
  const stemOf = (text: string): string => text.toLowerCase().replace(/^(?:python3?-|lib)|[-_]|[\d.]+$/g, "");
  const stem = stemOf(packageName ?? "");
  return stem.length > 1 && (stemOf(name) === stem || (stem.length > 3 && stemOf(name).includes(stem)));
}
