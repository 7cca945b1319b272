// Outside Copr no header names the package, so its name is put together from what mock and rpmbuild let slip.
import { type SignedPackage, splitRpmFileName } from "../../model/signed-package.ts";
import { type RunState, setRpmbuild, type Transition, tell } from "./state.ts";

/** The least sure first: an archive and a spec file can have any name, and the first package can be a subpackage. */
const nameSources = ["archive", "spec-file", "first-package", "build-directory", "source-package"] as const;
type NameSource = (typeof nameSources)[number];

const tracedNames: readonly (readonly [NameSource, RegExp])[] = [
  // + mkdir /home/me/rpmbuild/BUILDROOT/hello-1-1.x86_64
  ["build-directory", /\/BUILDROOT\/(?<name>[^\s/']{1,200})-(?<version>[^\s/'-]{1,80}-[^\s/'-]{1,80})\.\w+'?$/],
  // + cd /home/me/rpmbuild/BUILD/hello-1-build
  ["build-directory", /^\+ cd \S*\/BUILD\/(?<name>[^\s/']{1,200})-(?<version>[^\s/'-]{1,80})-build'?$/],
  ["archive", /^\+ cd (?<name>[^\s/']{1,200})-(?<version>\d[^\s/'-]{0,80})$/],
];

/** Takes a path, or a text that ends in the file's name. */
export function packageIn(text: string): SignedPackage | null {
  return splitRpmFileName(/[^\s/]{1,255}$/.exec(text.slice(-256))?.[0] ?? "");
}

export function sourcePackageIn(text: string): SignedPackage | null {
  return text.endsWith(".src.rpm") ? packageIn(text) : null;
}

/** Takes a spec file or a source package. */
export function nameFromFile(state: RunState, path: string): Transition[] {
  if (path.endsWith(".spec")) return name(state, "spec-file", path.slice(path.lastIndexOf("/") + 1, -".spec".length));
  return nameFromPackage(state, "source-package", sourcePackageIn(path));
}

export function nameFromPackage(state: RunState, source: NameSource, file: SignedPackage | null): Transition[] {
  return file === null ? [] : name(state, source, file.name, `${file.version}-${file.release}`);
}

export function nameFromTrace(state: RunState, text: string): Transition[] {
  for (const [source, pattern] of tracedNames) {
    const groups = isSurer(state, source) ? pattern.exec(text.slice(0, 500))?.groups : undefined;
    if (groups?.name !== undefined) return name(state, source, groups.name, groups.version);
  }
  return [];
}

/** A subpackage has its source's name or its version, and nearly always both. */
export function isOfOtherSource({ rpmbuild: { source } }: RunState, file: SignedPackage | null): boolean {
  return source !== null && file !== null && !file.name.includes(source.name) && file.version !== source.version;
}

/** Outside Copr: the name and the version are the spec's own, and not a guess from an archive or a subpackage. */
export function isNameSure({ rpmbuild }: RunState): boolean {
  return rpmbuild.nameCertainty >= nameSources.indexOf("build-directory");
}

function isSurer({ isJoined, log, rpmbuild }: RunState, source: NameSource): boolean {
  return log.identity.id === undefined && !isJoined && nameSources.indexOf(source) > rpmbuild.nameCertainty;
}

function name(state: RunState, source: NameSource, packageName: string, version?: string): Transition[] {
  const { id, package: known } = state.log.identity;
  const identified = tell({ kind: "identified", identity: { package: packageName.slice(0, 255), version } });
  if (isSurer(state, source)) return [identified, setRpmbuild({ nameCertainty: nameSources.indexOf(source) })];
  // The build directory's name lacks the release, and one mock can build several source packages.
  const isNews = source === "source-package" || (source === "first-package" && packageName === known);
  return isNews && id === undefined && !state.isJoined ? [identified] : [];
}
