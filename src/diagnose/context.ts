import type { Buildroot } from "../model/builder-log.ts";
import type { Layout, SpecTraces } from "../model/remedy.ts";
import type { Stage } from "../model/vocabulary.ts";

/** A linked list of lines, newest first. Adding a line copies nothing, and copies of the parser can share the list. */
export interface LineList {
  readonly text: string;
  readonly earlier: LineList | null;
}

/** Facts that are noted while a log is read, because a later failure may need them. */
export interface Notes {
  /** The lines of `%install` that name the buildroot. They are parsed only if `%files` fails. */
  readonly installLines: LineList | null;
  /** The warnings of Perl's build scripts about missing modules. The scripts carry on, and the tests fail later. */
  readonly perlWarnings: LineList | null;
  readonly isVendored: boolean;
  readonly hasRunPackit: boolean;
  /** The licences and READMEs at the top of the sources, where `%setup` has listed what it unpacked. */
  readonly unpackedDocuments: LineList | null;
  readonly specFileName: string | null;
  readonly sourceDirectory: string | null;
  /** The packages whose files rpmbuild has begun to process, each as `NAME-VERSION-RELEASE.ARCH`. */
  readonly processedPackages: readonly string[];
}

/** What a log says about the build, apart from the error itself. */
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
  /** rpmbuild has reported that one of the spec's scripts failed. */
  readonly hasScriptFailed: boolean;
  /** The log is mock's console without rpmbuild's output, which mock passes on only to a terminal or on request. */
  readonly lacksRpmbuild: boolean;
  /** The build has run `%generate_buildrequires`, so a requirement need not stand in the spec. */
  readonly generatesRequires: boolean;
  /** The distribution release that the build is for. Rawhide's number is the constant `rawhide`. */
  readonly release: { readonly family: "fedora" | "el"; readonly number: number } | null;
  readonly arch: string | null;
  readonly specTraces: SpecTraces;
  readonly notes: Notes;
  readonly buildroot: Buildroot | null;
}

/** The release number that stands for Rawhide, chosen to be above that of any real release. */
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
