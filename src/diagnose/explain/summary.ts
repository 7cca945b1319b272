import { oneLine } from "../../text/sanitize.ts";
import { linesAbove, linesBelow, type Sighting, takeWhile } from "../sighting.ts";
import { matches } from "../signatures/table.ts";

const maxSummaryLength = 200;
const maxPartLength = 1000;
const maxContinuedLines = 6;

/** What differs between chroots and between runs, or says nothing. Without it, equal causes have equal summaries. */
const clutter: readonly (readonly [RegExp, string])[] = [
  [/^Found '.*'(?= in installed files)/, "Found %{buildroot}"],
  [/^(?:E {2,}|# +|>>> |- |= note: |\[ERROR\] |Copr build error: |\d+: )/, ""],
  [/^\/var\/tmp\/rpm-tmp\.\w+: (?:line )?\d+: +(?:\d+ )?/, ""],
  [/(?<![\w./-])(?:\/[\w.+-]+){1,6}\/(?:BUILD\/[^\s/]+\/BUILDROOT|BUILDROOT\/[^\s/']+)(?=\/)/g, ""],
  [/(?<![\w./-])(?:\/[\w.+-]+){1,6}\/(?:BUILD\/(?:[^\s/]+-build\/)?(?:[^\s/]+\/)?|SOURCES\/|SPECS\/)/g, ""],
  [/\/var\/lib\/copr-rpmbuild\/(?:results|workspace\/workdir-\w+)\/|\/mnt\/workdir-\w+\//g, ""],
  [/(?<![\w./-])(?:[\w-]*(?:build|-linux-gnu)\/)?(?:\.\.\/)+/g, ""],
  [/^\/usr\/s?bin\/|(?<=CMake Error at )\/usr\/share\/cmake[\w.-]*\/Modules\//, ""],
  [
    /\/tmp\/cc\w{6}[\w.]*:(?:\([^)]*\):)? ?|^<internal:[^>]*>:\d+:in \S+ |:?\(\.[\w.$]+\+0x[\da-f]+\)| \(IP: [\da-f.:]+\)| \(@INC (?:contains|entries checked): [^)]*\)?/g,
    "",
  ],
  [/\.(?:fc|el|eln)\d[\w.]*\.(?:noarch|x86_64|aarch64|ppc64le|s390x|i686|riscv64|src)\b(?: from \S+)?/g, ""],
  [
    /^\d+\/\d+ +(?:Test +#\d+: )?| +\d+\.\d+ ?s(?:ec)?\b| \(\d+(?:\.\d+s| ms| of \d+)\)| +\[ *\d+%\]$|(?<=') \(\d+\)(?= panicked)/g,
    "",
  ],
  [/ ?\.{3,}\*{3}/, " "],
];

/** One line, in the tool's own words, that holds the telling part of a message of several. */
export function summarize(sighting: Sighting): string {
  const message = [sighting.line.text, ...completion(sighting)].map(tidy).join(" ");
  const subject = subjectOf(sighting);
  return shorten(subject === null || message.includes(subject) ? message : `${subject}: ${message}`, maxSummaryLength);
}

export function shorten(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

function completion(sighting: Sighting): string[] {
  const { detail, continues } = sighting.signature ?? {};
  const below = linesBelow(sighting).map(({ text }) => text);
  if (detail !== undefined) return below.filter((text) => matches(detail, text)).slice(0, 1);
  if (continues === undefined) return [];
  return takeWhile(below.slice(0, maxContinuedLines), (text) => matches(continues, text) && !isEnding(text));
}

function isEnding(text: string): boolean {
  return /^(?:RPM build errors|error: Bad exit| +Bad exit|\+ )/.test(text);
}

function subjectOf(sighting: Sighting): string | null {
  const pattern = sighting.signature?.subject;
  if (pattern === undefined) return null;
  const names = linesAbove(sighting).flatMap(({ text }) => pattern.exec(text.slice(0, maxPartLength))?.[1] ?? []);
  return names[0] === undefined ? null : shorten(tidy(names[0]), maxSummaryLength / 2);
}

function tidy(text: string): string {
  const start = text.trim().slice(0, maxPartLength);
  return oneLine(clutter.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), start));
}
