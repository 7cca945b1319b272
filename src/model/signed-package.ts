export interface SignedPackage {
  readonly file: string;
  readonly name: string;
  readonly version: string;
  readonly release: string;
  readonly arch: string;
}

/** A name may hold dashes, dots and digits, but a version and a release hold no dash, so the split starts at the end. */
export function splitRpmFileName(file: string): SignedPackage | null {
  const [, name, version, release, arch] = /^(.+)-([^-]+)-([^-]+)\.([^.-]+)\.rpm$/.exec(file) ?? [];
  return name && version && release && arch ? { file, name, version, release, arch } : null;
}

export function isInstallable({ name, arch }: Pick<SignedPackage, "name" | "arch">): boolean {
  return arch !== "src" && arch !== "nosrc" && !/-debug(?:info|source)$/.test(name);
}
