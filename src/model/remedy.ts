/** A package of the buildroot. Its version is upstream's, without epoch and release. */
export interface InstalledPackage {
  readonly name: string;
  readonly version: string;
}

/** The directories whose paths differ from chroot to chroot. */
export interface Layout {
  readonly libdir: string;
  readonly sbindir: string;
}

/** An entry of `%files` for which rpmbuild found nothing. */
export interface LostEntry {
  /** The entry's path as rpmbuild expanded it, which may be a glob. */
  readonly path: string;
  /** The files that `%install` put down under the same name in another place, or under that name with other numbers. */
  readonly successors: readonly string[];
  /** The files that `%install` put into the entry's own directory. */
  readonly neighbours: readonly string[];
}

/** The remedies that are mechanical changes of the spec. */
export type SpecRemedy =
  /** `wording` is a sentence in which `$<names>` stands for the names. */
  | { readonly kind: "add-build-requires"; readonly names: readonly string[]; readonly wording: string }
  | {
      readonly kind: "package-files";
      readonly paths: readonly string[];
      /** The directories of `paths` that are known to hold packaged files too. */
      readonly occupied: readonly string[];
      readonly layout: Layout;
    }
  | { readonly kind: "mend-entries"; readonly lost: readonly LostEntry[]; readonly layout: Layout }
  | { readonly kind: "drop-patch"; readonly file: string }
  | { readonly kind: "drop-noarch" };

/** What would mend a failure. The advice and the patch are both made from it, so they cannot disagree. */
export type Remedy =
  | SpecRemedy
  | {
      readonly kind: "change-version";
      readonly requirement: string;
      /** The package and its version, or the version alone where the log does not show the package. */
      readonly installed: string;
      readonly isTooOld: boolean;
    }
  | { readonly kind: "installed-not-found"; readonly advice: string }
  /** `option` makes the test runner leave the failed tests out, and is empty where the runner has no way to. */
  | { readonly kind: "skip-tests"; readonly lead: string; readonly option: readonly string[] }
  | { readonly kind: "by-hand"; readonly advice: string }
  /** `place` is where the log points, such as `src/main.c:12`. */
  | { readonly kind: "unknown"; readonly place: string | null };

/** What a log shows of the spec that made it. Each part is `null` where the log does not prove it. */
export interface SpecTraces {
  readonly fileName: string | null;
  readonly name: string | null;
  readonly version: string | null;
  /** The directory that `%prep` unpacked the sources into. */
  readonly directory: string | null;
  /** The packages whose files rpmbuild has processed, in its order. rpmbuild stops at the first that has a fault. */
  readonly packages: readonly string[];
}

const specKinds: ReadonlySet<Remedy["kind"]> = new Set<SpecRemedy["kind"]>([
  "add-build-requires",
  "package-files",
  "mend-entries",
  "drop-patch",
  "drop-noarch",
]);

export function changesSpec(remedy: Remedy | undefined): remedy is SpecRemedy {
  return remedy !== undefined && specKinds.has(remedy.kind);
}
