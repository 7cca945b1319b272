// Outside Copr no header names the package, so its name is worked out from the paths that mock and rpmbuild print.
import { type SignedPackage, splitRpmFileName } from "../../model/signed-package.ts";
import { emit, type RunState, setRpmbuild, type Transition } from "./state.ts";

/**
 * Where a package's name can come from, the least sure first. An archive and a spec file can have any name, and the
 * first package can be a subpackage.
 */
const nameSources = ["archive", "spec-file", "first-package", "build-directory", "source-package"] as const;
type NameSource = (typeof nameSources)[number];

const tracedNames: readonly (readonly [NameSource, RegExp])[] = [
  // + mkdir /home/me/rpmbuild/BUILDROOT/hello-1-1.x86_64
  ["build-directory", /\/BUILDROOT\/(?<name>[^\s/']{1,200})-(?<version>[^\s/'-]{1,80}-[^\s/'-]{1,80})\.\w+'?$/],
  // + cd /home/me/rpmbuild/BUILD/hello-1-build
  ["build-directory", /^\+ cd \S*\/BUILD\/(?<name>[^\s/']{1,200})-(?<version>[^\s/'-]{1,80})-build'?$/],
  ["archive", /^\+ cd (?<name>[^\s/']{1,200})-(?<version>\d[^\s/'-]{0,80})$/],
];

/** Parses the RPM file name that a path or any other text ends in. */
export function packageIn(text: string): SignedPackage | null {
  return splitRpmFileName(/[^\s/]{1,255}$/.exec(text.slice(-256))?.[0] ?? "");
}

export function sourcePackageIn(text: string): SignedPackage | null {
  return text.endsWith(".src.rpm") ? packageIn(text) : null;
}

/** Names the package from the path of a spec file or of a source package. */
export function nameFromFile(state: RunState, path: string): Transition[] {
  if (path.endsWith(".spec"))
    return setName(state, "spec-file", path.slice(path.lastIndexOf("/") + 1, -".spec".length));
  return nameFromPackage(state, "source-package", sourcePackageIn(path));
}

export function nameFromPackage(state: RunState, source: NameSource, file: SignedPackage | null): Transition[] {
  return file === null ? [] : setName(state, source, file.name, `${file.version}-${file.release}`);
}

export function nameFromTrace(state: RunState, text: string): Transition[] {
  for (const [source, pattern] of tracedNames) {
    const groups = isSurer(state, source) ? pattern.exec(text.slice(0, 500))?.groups : undefined;
    if (groups?.name !== undefined) return setName(state, source, groups.name, groups.version);
  }
  return [];
}

/**
 * Whether a package comes from another source. A subpackage has its source's name or version, and nearly always both.
 */
export function isOfOtherSource({ rpmbuild: { source } }: RunState, file: SignedPackage | null): boolean {
  return source !== null && file !== null && !file.name.includes(source.name) && file.version !== source.version;
}

/** Whether, outside Copr, the name and the version are the spec's own, not a guess from an archive or a subpackage. */
export function isNameSure({ rpmbuild }: RunState): boolean {
  return rpmbuild.nameCertainty >= nameSources.indexOf("build-directory");
}

function isSurer({ isJoined, log, rpmbuild }: RunState, source: NameSource): boolean {
  return log.identity.id === undefined && !isJoined && nameSources.indexOf(source) > rpmbuild.nameCertainty;
}

function setName(state: RunState, source: NameSource, packageName: string, version?: string): Transition[] {
  const { id, package: known } = state.log.identity;
  const identified = emit({ kind: "identified", identity: { package: packageName.slice(0, 255), version } });
  if (isSurer(state, source)) return [identified, setRpmbuild({ nameCertainty: nameSources.indexOf(source) })];
  // The build directory's name lacks the release, and one mock can build several source packages.
  const isUpdate = source === "source-package" || (source === "first-package" && packageName === known);
  return isUpdate && id === undefined && !state.isJoined ? [identified] : [];
}
