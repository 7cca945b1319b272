import type { Buildroot } from "../model/builder-log.ts";
import type { Layout, SpecTraces } from "../model/remedy.ts";
import type { Stage } from "../model/vocabulary.ts";

/** Lines, the newest first. A new one is added without copying the others, and a copy of the parser can share them. */
export interface LineList {
  readonly text: string;
  readonly earlier: LineList | null;
}

/** What is noted while a log is read, because a later failure may need it. */
export interface Notes {
  /** The lines of `%install` that name the buildroot. They are parsed only if `%files` fails. */
  readonly installLines: LineList | null;
  /** What Perl's build scripts have warned that they lack. They go on, and the tests then fail. */
  readonly perlWarnings: LineList | null;
  readonly isVendored: boolean;
  readonly hasRunPackit: boolean;
  /** The licences and READMEs at the top of the sources, where `%setup` has listed what it unpacked. */
  readonly unpackedDocuments: LineList | null;
  readonly specFileName: string | null;
  readonly sourceDirectory: string | null;
  /** Each as `NAME-VERSION-RELEASE.ARCH`. */
  readonly processedPackages: readonly string[];
}

/** What a log says besides the error. */
export interface Context {
  readonly stage: Stage | null;
  readonly packageName: string | null;
  readonly isSourceTask: boolean;
  /** Mock runs on the user's own machine, so nothing is Copr's fault. */
  readonly isLocal: boolean;
  readonly isInMock: boolean;
  readonly isPackit: boolean;
  /** The packages are built, and mock's `--postinstall` has failed to install them. */
  readonly isInstallingResults: boolean;
  /** The task's `enable_net`; `null` where the log does not say. */
  readonly hasNetwork: boolean | null;
  readonly timeoutSeconds: number | null;
  /** Whether the log itself shows that the build failed. */
  readonly hasEnding: boolean;
  /** rpmbuild has said that a script of the spec did. */
  readonly hasScriptFailed: boolean;
  /** Mock's console shows nothing of rpmbuild's. Mock passes that on only to a terminal, or when it is told to. */
  readonly lacksRpmbuild: boolean;
  /** The build has run `%generate_buildrequires`, so a requirement need not stand in the spec. */
  readonly generatesRequires: boolean;
  /** Rawhide has the number `rawhide`. */
  readonly release: { readonly family: "fedora" | "el"; readonly number: number } | null;
  readonly arch: string | null;
  readonly specTraces: SpecTraces;
  readonly notes: Notes;
  readonly buildroot: Buildroot | null;
}

/** Above any real release. */
export const rawhide = 999;

export function linesOf(list: LineList | null): string[] {
  const lines: string[] = [];
  for (let link = list; link !== null; link = link.earlier) lines.push(link.text);
  return lines.reverse();
}

export function isFedoraFrom(number: number, { release }: Context): boolean {
  return release?.family === "fedora" && release.number >= number;
}

export function layoutOf(context: Context): Layout {
  return {
    libdir: /^(?:i[3-6]86|armv7\w*)$/.test(context.arch ?? "") ? "/usr/lib" : "/usr/lib64",
    sbindir: isFedoraFrom(42, context) ? "/usr/bin" : "/usr/sbin",
  };
}
