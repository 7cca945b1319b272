// The naming rules that lead from a requirement to the packages that provide it.

/**
 * Each rule captures the name inside one form of requirement, and gives the names of the packages that may provide it.
 */
const rules: readonly (readonly [RegExp, (name: string) => string[]])[] = [
  [/^python[\d.]*dist\(([^[)]+)/, pythonNames],
  [/^perl\(([\w:]+)\)/, (name) => [`perl-${name.replaceAll("::", "-")}`]],
  [/^rubygem\((.+)\)/, (name) => [`rubygem-${name}`]],
  [/^R\((.+)\)/, (name) => [`r-${name}`]],
  [/^crate\(([^/)]+)/, (name) => [`rust-${name}-devel`]],
  [/^npm\(@?(.+)\)/, (name) => [`nodejs-${name.replace("/", "-")}`]],
  [/^mvn\([^:]+:([^:)]+)/, (name) => [name]],
  [/^golang\((.+)\)/, goNames],
  [/^(?:pkgconfig|cmake)\((.+)\)/, develNames],
  [/^\/(?:usr\/)?s?bin\/([^/]+)$/, (name) => [name]],
  [/^lib([\w+-]+?)(?:-[\d.]+)?\.so\b/, (name) => [`lib${name}`, `${name}-libs`, name]],
  [/^([\w.+-]+?)(?:\/.*)?\.h(?:h|pp|xx)?$/, develNames],
  [/^([\w.+-]+)(?:\(\w+-\d+\))?$/, (name) => [name]],
];

/** The names, in the form of `plainName`, that a package which provides the requirement is likely to have. */
export function providerNames(requirement: string): string[] {
  const bare = withoutVersion(requirement);
  for (const [pattern, namesFor] of rules) {
    const name = pattern.exec(bare)?.[1];
    if (name !== undefined) return namesFor(name).map(plainName);
  }
  return [];
}

/**
 * Normalizes a package's name, since distributions differ in case, separators and how they mark a language's version.
 */
export function plainName(packageName: string): string {
  return packageName
    .toLowerCase()
    .replace(/^python3[\d.]*-/, "python3-")
    .replace(/^ruby[\d.]+-rubygem-/, "rubygem-")
    .replace(/[._]/g, "-");
}

/** Strips the version, as from `pkgconfig(fmt) >= 10`. Of a rich dependency, only the first name is left. */
export function withoutVersion(requirement: string): string {
  return requirement.replace(/^\(+/, "").replace(/ .*/, "");
}

/** The names of the packages that would hold a C library's headers. */
export function develNames(library: string): string[] {
  const name = library.replace(/^lib(?=..)/i, "").replace(/\+(?=-\d)/, "");
  // gtk+-3.0 is in gtk3-devel, and libpcre2-8 in pcre2-devel. Without its number, a name is often an older series.
  const [, stem, series] = /^(.+?)-(\d+)(?:\.\d+)?$/.exec(name) ?? [];
  const isSoleSeries = stem !== undefined && (Number(series) <= 1 || /\d$/.test(stem));
  const stems = stem === undefined ? [name] : [name, `${stem}${series}`, ...(isSoleSeries ? [stem] : [])];
  return stems.flatMap((each) => [`${each}-devel`, `lib${each}-devel`]);
}

function pythonNames(distribution: string): string[] {
  const stem = distribution.replace(/^python-|^py(?=...)|-python$/i, "");
  return [distribution, stem, `py${stem}`, `lib${stem}`].map((name) => `python3-${name}`);
}

/** A Go package holds a whole repository, and an import path may lead into it, so each prefix of the path is tried. */
function goNames(path: string): string[] {
  const [host = "", ...parts] = path.split("/");
  const start = host === "golang.org" ? [] : [host.replace(/\.\w+$/, "")];
  return parts.map((_, index) => {
    const words = [...start, ...parts.slice(0, parts.length - index)].join("-").split("-");
    return `golang-${[...new Set(words.filter((word) => word !== "go"))].join("-")}-devel`;
  });
}

/** `frob-tools` for `frob-tools-1.2-3.fc43.noarch`. */
export function nameOfPackage(nameVersionRelease: string): string {
  return nameVersionRelease.replace(/-[^-]+-[^-]+$/, "");
}
