// Notes what a log says besides its errors, for the advice on a failure.
import { type Context, type Notes, rawhide } from "../../diagnose/context.ts";
import type { Buildroot } from "../../model/builder-log.ts";
import type { SpecTraces } from "../../model/remedy.ts";
import { splitChrootName } from "../../model/spread.ts";
import type { LogLine } from "../../text/log-line.ts";
import { detach } from "../../text/sanitize.ts";
import { isNameSure, packageIn } from "./package-name.ts";
import type { BuilderMarker } from "./rows.ts";
import { isInScript, type RunState } from "./state.ts";

/** The needles that make the scanner hand over the lines to note, other than traces and lines that are read anyway. */
export const noteNeedles = ["BUILDROOT", " is not installed", "prepare-sources", "/LICEN", "/COPYING", "/README"];

const maxNotedCharacters = 2_000_000;
const maxPackages = 1000;
const perlWarning = /^Warning: prerequisite \S+ \S+ not found|^ +! +[\w:]+ is not installed$/;

/** Matches a document in tar's listing: `-rw-r--r-- root/root  1077 2026-01-05 10:00 hello-1/LICENSE`. */
const unpackedDocument = /^-[rwx-]{9} \S+ +\d+ \S+ \S+ (?:\.\/)?[^\s/]+\/(?:LICEN|COPYING|README)[\w.-]*$/;

const noNotes: Notes = {
  installLines: null,
  perlWarnings: null,
  unpackedDocuments: null,
  isVendored: false,
  hasRunPackit: false,
  specFileName: null,
  sourceDirectory: null,
  processedPackages: [],
};

export class NoteTaker {
  /** The notes so far, which stay the same object for as long as nothing changes. */
  notes = noNotes;
  #characterCount = 0;

  copy(): NoteTaker {
    const copy = new NoteTaker();
    copy.notes = this.notes;
    copy.#characterCount = this.#characterCount;
    return copy;
  }

  /** Takes every line that is read. */
  follow({ log: { stage } }: RunState, { text }: LogLine): void {
    if (stage === "%build" || stage === "%conf") {
      if (text.endsWith(" installed") || text.startsWith("Warning: "))
        this.#noteLine("perlWarnings", text, perlWarning);
    } else if (stage === "%install") this.#noteLine("installLines", text, /BUILDROOT/);
    else if (stage === "%prep") this.#followPrep(text);
    else if ((stage === "source" || stage === "srpm") && text.includes("prepare-sources"))
      this.#note({ hasRunPackit: true });
  }

  /** Takes each of the run's markers, with the state before it. */
  read(state: RunState, { kind, fields, line }: BuilderMarker): void {
    if (kind === "script-started" && fields.section === "prep") {
      const { hasRunPackit, specFileName } = this.notes;
      [this.notes, this.#characterCount] = [{ ...noNotes, hasRunPackit, specFileName }, 0];
    }
    const { processedPackages } = this.notes;
    if (kind === "files-started" && fields.package !== undefined && processedPackages.length < maxPackages) {
      this.#note({ processedPackages: [...processedPackages, detach(fields.package)] });
    }
    const specFileName = isInScript(state) ? undefined : /\/([\w+][\w.+-]{0,199}\.spec)\b/.exec(line.text)?.[1];
    if (specFileName !== undefined) this.#note({ specFileName: detach(specFileName) });
  }

  #followPrep(text: string): void {
    this.#noteLine("unpackedDocuments", text, unpackedDocument);
    if (!text.startsWith("+ ")) return;
    if (!this.notes.isVendored && /\bvendor(?:ed)?\b|node_modules/.test(text)) this.#note({ isVendored: true });
    // `%setup` removes the directory that it is about to unpack into, before it does anything else.
    const directory =
      this.notes.sourceDirectory === null ? /^\+ rm -rf (\w[\w.+~^-]{0,199})$/.exec(text)?.[1] : undefined;
    if (directory !== undefined) this.#note({ sourceDirectory: detach(directory) });
  }

  #noteLine(list: "installLines" | "perlWarnings" | "unpackedDocuments", text: string, pattern: RegExp): void {
    if (this.#characterCount > maxNotedCharacters || !pattern.test(text)) return;
    this.#characterCount += text.length;
    this.#note({ [list]: { text: detach(text), earlier: this.notes[list] } });
  }

  #note(changes: Partial<Notes>): void {
    this.notes = { ...this.notes, ...changes };
  }
}

export function specTracesOf(state: RunState, notes: Notes): SpecTraces {
  const { source } = state.rpmbuild;
  const { package: name = null, version = "" } = isNameSure(state) ? state.log.identity : {};
  const packages = notes.processedPackages.flatMap((each) => packageIn(`${each}.rpm`) ?? []);
  return {
    fileName: notes.specFileName,
    name: source?.name ?? name,
    version: source?.version ?? (version.replace(/-.*/, "") || null),
    directory: notes.sourceDirectory,
    packages: packages.map((each) => each.name),
  };
}

/** Finds the release and the architecture in the chroot's name, or else in the packages' dist tag and architecture. */
export function platformOf(
  { log, mock, rpmbuild }: RunState,
  { processedPackages }: Notes,
  buildroot: Buildroot | null,
): Pick<Context, "release" | "arch"> {
  const chroot = splitChrootName(log.identity.chroot ?? mock.root ?? "");
  const built = packageIn(`${processedPackages[0]}.rpm`);
  const tagged = [built?.release, rpmbuild.source?.release, log.identity.version, buildroot?.filesystem].join(" ");
  const [, family, number] =
    /^(fedora|epel|rhel|centos-stream)-(\d+|rawhide)$/.exec(chroot.release) ?? /\.(fc|el)(\d+)/.exec(tagged) ?? [];
  const arch = [chroot.release && chroot.arch, rpmbuild.target, built?.arch].find((each) =>
    /^(?!noarch)(?:[a-z]+\d\w*)$/.test(each ?? ""),
  );
  return {
    release: family ? { family: family.startsWith("f") ? "fedora" : "el", number: Number(number) || rawhide } : null,
    arch: arch ?? null,
  };
}
