import { listSome } from "../text/words.ts";
import type { Cause } from "./cause.ts";
import { plainName } from "./providers.ts";
import { rememberEach } from "./remember.ts";

/** A failure, reduced to what it can have in common with another. */
export interface Likeness {
  /** A key that is equal for failures with the same cause, or `null` where the failure says too little. */
  readonly causeKey: string | null;
  /** Whether an equal `causeKey` means the same cause even in different packages. */
  readonly holdsAcrossPackages: boolean;
  /** A key that is equal where the same things failed. */
  readonly findingsKey: string;
}

const keyDigits = 10;

/**
 * One cause reads a little differently in each chroot, by its architecture, dist tag, addresses and temporary names.
 */
const variations: readonly (readonly [RegExp, string])[] = [
  [/\b(?:x86[_-]64|aarch[-]?64|ppc(?:64le|-64)|s390(?:x|-64)|i[36]86|x86-32|riscv-?64|armv7hl)\b/g, "ARCH"],
  [/\.(?:fc|el|eln|mga|amzn)\d+(?:_\d+)?|\b(?:fedora|epel|centos-stream|rhel)-(?:\d+|rawhide|eln)/g, ""],
  [/0x[\da-f]+|rpm-tmp\.\w+|\/tmp\/[\w.-]+|\bpython3\.\d+|\(IP: [^)]*\)|(?<=\w):\d+(?::\d+)?|(?<=line )\d+/g, ""],
  [/\blib64\b/g, "lib"],
  [/[‘’`"]/g, "'"],
];

/** These replacements reduce the many ways in which tools and packages name one dependency to a single spelling. */
const spellings: readonly (readonly [RegExp, string])[] = [
  [/^\((\S+) .*/, "$1"],
  [/ [<>=].*|\[.*\]|\((?:x86|aarch|ppc|s390|riscv)-\d+\)$|\(\)\(64bit\)$/g, ""],
  [/^python[\d.]*dist\((.*)\)$|^python3?-(?!devel$)(.*)/, "python:$1$2"],
  [/^(perl|rubygem|r)(?:\((.*)\)|-(?!devel$)(.*))$/, "$1:$2$3"],
  [/^(?:pkgconfig|cmake)\((?:lib)?(.*)\)$|^(?:lib)?(.*)-devel$|^lib([^.]*)$/, "$1$2$3"],
  [/^\/(?:usr\/)?s?bin\//, ""],
  [/^(?!(?:sys|linux|asm|bits|gnu|net|boost|x11|gl)\/)(?:lib)?([\w+-]+)(?:\/.*)?\.h(?:h|pp)?$/, "$1"],
  [/::|[_.]/g, "-"],
];

export const likenessOf = rememberEach(computeLikeness);

/** Hashes the parts into a key that is short, printable and the same in every run of the program. */
export function keyFor(label: string, ...parts: readonly string[]): string {
  // node:crypto is loaded here rather than imported, since most runs have no failure to make a key for.
  return `${label}-${process.getBuiltinModule("node:crypto").createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, keyDigits)}`;
}

/** Words what the causes lack, as in `missing pkgconfig(fmt)`. A version is given only where all ask for the same. */
export function describeMissing(causes: readonly Cause[]): string {
  const names = (causes[0]?.missing ?? []).map((entry) =>
    causes.every(({ missing }) => missing.includes(entry)) ? entry : entry.replace(/^([^( ]\S*) [<>=].*/, "$1"),
  );
  return `missing ${listSome(names, 3)}`;
}

function computeLikeness({
  kind,
  line,
  summary,
  missing,
  installed,
  remedy,
  gist,
  subjects = [],
  findingCount,
  findings,
}: Cause): Likeness {
  // Where there are more findings than are kept, the order of the run decides which are kept, so their names are
  // ignored.
  const failedNames = findingCount > findings.length ? [] : subjects;
  const findingsKey = keyFor("findings", String(findingCount), ...failedNames.map(withoutVariations));
  if (missing.length > 0) {
    const causeKey = missingKeyOf(missing);
    // Each tool has its own names for what failed for lack of a dependency, so only their number can be compared.
    return { causeKey, holdsAcrossPackages: true, findingsKey: String(findingCount) };
  }
  if (remedy?.kind === "installed-not-found") {
    const causeKey = keyFor("not-found", ...installed.map(({ name }) => plainName(name)).sort());
    return { causeKey, holdsAcrossPackages: true, findingsKey: String(findingCount) };
  }
  if (gist !== undefined)
    return { causeKey: keyFor("error", withoutVariations(gist)), holdsAcrossPackages: true, findingsKey };
  const saysEnough = kind !== "unknown" && line !== null;
  // Parallel tests fail in any order, so their names say more than the first one's message.
  const essence = kind === "test" && failedNames.length > 0 ? findingsKey : withoutVariations(summary);
  return {
    causeKey: saysEnough ? keyFor(kind, essence) : null,
    holdsAcrossPackages: false,
    findingsKey: keyFor(kind, essence, findingsKey),
  };
}

/** A key that is equal for two lists of the same dependencies, however each tool spells them. */
export function missingKeyOf(missing: readonly string[]): string {
  const names = new Set(missing.map((entry) => replaceAll(entry.toLowerCase(), spellings)));
  return keyFor("missing", ...[...names].map(withoutVariations).sort());
}

export function withoutVariations(text: string): string {
  return replaceAll(text, variations);
}

function replaceAll(text: string, replacements: readonly (readonly [RegExp, string])[]): string {
  return replacements.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text);
}
