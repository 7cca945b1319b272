export interface SignedPackage {
  readonly file: string;
  readonly name: string;
  readonly version: string;
  readonly release: string;
  readonly arch: string;
}

/**
 * A name may hold dashes, dots and digits, but a version and a release hold no dash, so the split starts at the end.
 */
export function splitRpmFileName(file: string): SignedPackage | null {
  const [, name, version, release, arch] = /^(.+)-([^-]+)-([^-]+)\.([^.-]+)\.rpm$/.exec(file) ?? [];
  return name && version && release && arch ? { file, name, version, release, arch } : null;
}

export function isInstallable({ name, arch }: Pick<SignedPackage, "name" | "arch">): boolean {
  return arch !== "src" && arch !== "nosrc" && !/-debug(?:info|source)$/.test(name);
}

/**
 * Sorts the main packages by name, then the debugging data, then the source. Copr signs them in no particular order.
 */
export function inSteadyOrder(packages: readonly SignedPackage[]): SignedPackage[] {
  const rankOf = (rpm: SignedPackage): number => (isInstallable(rpm) ? 0 : rpm.arch.endsWith("src") ? 2 : 1);
  return packages.toSorted((a, b) => rankOf(a) - rankOf(b) || Number(a.name > b.name) - Number(a.name < b.name));
}
