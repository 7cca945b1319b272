import { oneLine } from "../../text/sanitize.ts";
import type { Sighting } from "../sighting.ts";
import { messageOf, subjectOf } from "./message.ts";

const maxSummaryLength = 200;
const maxSummarizedLines = 7;
/** When a message is shortened, this many characters stay at its end, and before a key word. */
const keptEnd = 60;
const keptBeforeKey = 25;

/**
 * Matches the buildroot's path. rpm 4.20 has it inside the build directory, and older versions had one for each
 * package.
 */
const buildroot =
  /(?<![\w./-])(?:\/[\w.+~^-]+){1,7}?\/(?:[^\s/]+-build\/BUILDROOT|BUILDROOT\/[^\s/']+-[^\s/']+)(?![^\s/'"’])/g;

/** Text that differs between chroots or runs, or says nothing. Removing it gives equal causes equal summaries. */
const clutter: readonly (readonly [RegExp, string])[] = [
  [/^Found '.*'(?= in installed files)/, "Found %{buildroot}"],
  [/^(?:E {2,}|# +|>>> |- |= note: |\[ERROR\] |Copr build error: |\d+: )/, ""],
  [/^\/var\/tmp\/rpm-tmp\.\w+: (?:line )?\d+: +(?:\d+ )?/, ""],
  [buildroot, "%{buildroot}"],
  [/(?<=not found: |by glob: |build-id in |note found in |^|^grep: )%\{buildroot\}(?=\/)/g, ""],
  [/(?<![\w./-])(?:\/[\w.+-]+){1,6}\/(?:BUILD\/(?:[^\s/]+-build\/)?(?:[^\s/]+\/)?|SOURCES\/|SPECS\/)(?=[\w.%])/g, ""],
  [/\/var\/lib\/copr-rpmbuild\/(?:results|workspace\/workdir-\w+)\/|\/mnt\/workdir-\w+\//g, ""],
  [/(?<![\w./-])(?:[\w-]*(?:build|-linux-gnu)\/)?(?:\.\.\/)+(?=[^\s:]+:\d)/g, ""],
  [
    /^(?:[\w-]*(?:build|-linux-gnu)\/)?(?:\.\.\/)+(?=\S+\.(?:[ch](?:c|h|pp|xx)?|[fF]\d*|go|rs|vala)$)|(?<=\w\/)\.\//g,
    "",
  ],
  [/^\/usr\/s?bin\/(?=[^\s/]+: )|(?<=CMake Error at )\/usr\/share\/cmake[\w.-]*\/Modules\//, ""],
  [
    /\/tmp\/cc\w{6}[\w.]*:(?:\([^)]*\):)? ?|^<internal:[^>]*>:\d+:in \S+ |:?\(\.[\w.$]+\+0x[\da-f]+\)| \(IP: [\da-f.:]+\)| \(@INC (?:contains|entries checked): [^)]*\)?/g,
    "",
  ],
  [/\.(?:fc|el|eln)\d[\w.]*\.(?:noarch|x86_64|aarch64|ppc64le|s390x|i686|riscv64|src)\b(?: from \S+)?/g, ""],
  [
    /^\d+\/\d+ +(?:Test +#\d+: )?| +\d+\.\d+ ?s(?:ec)?\b| \(\d+(?:\.\d+s| ms| of \d+)\)| +\[ *\d+%\]$|(?<=') \(\d+\)(?= panicked)/g,
    "",
  ],
  [/Package dependency requirement '[^']*' could not be satisfied\. (?=Package)|^_+ | _+$|^=+ | =+$/g, ""],
  [/\*{3}Exception:$|(?<=\w) (?:─+|-{4,})$|^(?:──|--) (?=(?:Failure|Error) \()/g, ""],
  [/ ?\.{3,}\*{3}| \.{4,} ?|(?<=\w)\*{3}/g, " "],
  [
    / -> \[Help \d\]$|(?: --)? +Time elapsed:(?: [\d.]+ s)?(?= +<<<)|^\S*systemd-nspawn .*(?:--setenv=|--resolv-conf=)\S+ /g,
    "",
  ],
  [/By not providing "Find\S+" in CMAKE_MODULE_PATH this project .*? did not find one\. /, ""],
];

/**
 * Sums a message up in one line of the tool's own words. A long one keeps its end, or the part around the first of the
 * `keys` that shortening would lose.
 */
export function summarize(sighting: Sighting, keys: readonly string[] = []): string {
  const message = tidyMessage(sighting);
  const subject = shorten(tidy(subjectOf(sighting) ?? ""), maxSummaryLength / 2);
  const text = message.includes(subject) ? message : `${subject}: ${message}`;
  return abridge(text || oneLine(sighting.line.text), keys);
}

export function tidyMessage(sighting: Sighting): string {
  const parts = messageOf(sighting).map(({ text }) => tidy(text));
  const isList = sighting.signature !== null && "itemAt" in sighting.signature && sighting.signature.itemAt === "list";
  // A list is shortened by whole entries, since half of a path would name another file.
  const fits = (_: string, index: number): boolean =>
    isList
      ? index < 2 || parts.slice(0, index + 1).join(" ").length < maxSummaryLength - 1
      : index < maxSummarizedLines;
  const kept = parts.filter(fits);
  // The joined text is tidied again, because some clutter only shows in the message as a whole.
  return tidy(kept.join(" ")) + (isList && kept.length < parts.length ? " …" : "");
}

/** Turns a path in the buildroot into the path that the package would install. */
export function withoutBuildroot(path: string): string {
  return path
    .replace(/^.*?\/(?:[^\s/]+-build\/BUILDROOT|BUILDROOT\/[^\s/]+-[^\s/]+|BUILDROOT)(?=\/|$)/, "")
    .replace(/\/{2,}/g, "/");
}

export function tidy(text: string): string {
  return oneLine(clutter.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text.trim()));
}

/** Cuts the middle out of a text that is longer than `maxLength`. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const end = Math.min(keptEnd, Math.floor(maxLength / 3));
  return `${safeSlice(text, 0, maxLength - end - 1)}…${safeSlice(text, -end)}`;
}

export function abridge(text: string, keys: readonly string[] = []): string {
  const short = shorten(text, maxSummaryLength);
  const lost = keys.find((key) => text.includes(key) && !short.includes(key));
  if (lost === undefined) return short;
  const start = text.indexOf(lost) - keptBeforeKey;
  if (start <= keptEnd) return `${safeSlice(text, 0, maxSummaryLength - 1)}…`;
  const room = maxSummaryLength - keptEnd - 2;
  const aroundKey = safeSlice(text, start, start + room);
  return `${safeSlice(text, 0, keptEnd)}…${aroundKey}${start + room < text.length ? "…" : ""}`;
}

/** Slices a text without leaving half of a surrogate pair at either end. */
function safeSlice(text: string, start: number, end?: number): string {
  return text.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
}
