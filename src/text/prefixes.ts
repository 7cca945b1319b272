// What loggers, CI systems and build services put before each line of a build's output.

export interface Prefix {
  /** An example of the prefix, with the space after it. */
  readonly sample: string;
  readonly pattern: RegExp;
}

const isoTime = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`;
const clockTime = String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?`;
const syslogTime = String.raw`[A-Z][a-z]{2} [ \d]\d ${clockTime}`;
const journalSource = String.raw`[\w.-]{1,64} [\w.@-]{1,64}\[\d{1,8}\]:`;

/**
 * Prefixes that name a job or a container, and stand first. A table's columns can look like them, so only one is taken.
 */
const labels: readonly Prefix[] = [
  // gh run view --log. Where a line is not decoded yet, the first of each step has a byte order mark.
  {
    sample: "rpm (fedora, 43)\tBuild it\t2026-06-08T10:48:47.1234567Z ",
    pattern: new RegExp(String.raw`\w[^\t\n]{0,99}?\t[^\t\n]{1,200}\t(?:\xef\xbb\xbf)?${isoTime}`),
  },
  // docker compose
  { sample: "builder-1  | ", pattern: /[a-z][\w.-]{0,62}(?: {2,40}|(?<=[_-]\d{1,3}) )\|/ },
  // docker build
  { sample: "#12 3.456 ", pattern: /#\d{1,4} \d{1,6}\.\d{1,3}/ },
  // kubectl logs --prefix
  { sample: "[pod/rpm-x7k2p/build] ", pattern: /\[pod\/[\w.-]{1,253}\/[\w-]{1,63}\]/ },
  // Tekton
  { sample: "[rpm : build] ", pattern: /\[[a-z][\w-]{0,62} : [\w-]{1,63}\]/ },
  // Drone and Woodpecker
  { sample: "[build:L12:34s] ", pattern: /\[[\w-]{1,63}:L\d{1,9}:\d{1,6}s\]/ },
  // Google Cloud Build
  { sample: 'Step #2 - "rpm": ', pattern: /Step #\d{1,3}(?: - "[^"\n]{1,100}")?:/ },
];

/**
 * Prefixes such as times and log levels. They can follow each other, as where a CI system runs `mock --verbose`. Of two
 * that begin alike, the longer is listed first.
 */
const stamps: readonly Prefix[] = [
  // GitLab
  { sample: "2026-06-08T10:48:47.123456Z 01O ", pattern: new RegExp(`${isoTime} [\\da-f]{2}[OE]`) },
  // Zuul
  { sample: "2026-06-08 10:48:47.123456 | builder | ", pattern: new RegExp(`${isoTime} \\|(?: [\\w.-]{1,64} \\|)?`) },
  // journalctl
  {
    sample: "Jun 08 10:48:47 host rpmbuild[4242]: ",
    pattern: new RegExp(String.raw`(?:${syslogTime}|${isoTime}|\[ {0,6}\d{1,9}\.\d{6}\]) ${journalSource}`),
  },
  // Packit, which passes on a command's output at these two levels. Its own errors keep theirs.
  {
    sample: "2026-06-08 10:48:47.123 logging.py        INFO   ",
    pattern: new RegExp(String.raw`(?:${isoTime}|${clockTime}) \w{1,30}\.py {1,16}(?:INFO {0,2}|DEBUG ?)`),
  },
  // GitHub Actions, Azure Pipelines, kubectl and docker with --timestamps
  { sample: "2026-06-08T10:48:47.1234567Z ", pattern: new RegExp(isoTime) },
  // Jenkins; not a record of backend.log
  { sample: "[2026-06-08T10:48:47.123Z] ", pattern: new RegExp(String.raw`\[(?:${isoTime}|${clockTime}Z?)\]`) },
  // Jenkins, as its console page shows it
  { sample: "10:48:47  ", pattern: /\d\d:\d\d:\d\d (?= )/ },
  // ts
  { sample: "Jun 08 10:48:47 ", pattern: new RegExp(`${syslogTime}|${clockTime}`) },
  // Open Build Service
  { sample: "[  123s] ", pattern: /\[ {0,6}\d{1,6}(?:\.\d{1,6})?s\]/ },
  // Firefox's mach
  { sample: "12:34.56 ", pattern: / ?\d{1,4}:\d\d\.\d\d(?: E(?= \S))?/ },
  // mock's root.log
  { sample: "DEBUG util.py:459:  ", pattern: /(?:DEBUG|INFO|WARNING|ERROR) \w{1,30}\.py:\d{1,5}: ?/ },
  // mock --verbose; mock 1.4
  { sample: "BUILDSTDERR: ", pattern: /DEBUG:|BUILDSTDERR:/ },
  // The first line of a command's output in a source task
  { sample: "stdout: ", pattern: /std(?:out|err):/ },
];

export const prefixes: readonly Prefix[] = [...labels, ...stamps];

/** GitHub and Azure put this before a line that they take for a compiler's message. */
const annotation = String.raw`##\[(?:error|warning)\]`;

const oneOf = (rows: readonly Prefix[]): string =>
  String.raw`(?:(?:${rows.map(({ pattern }) => pattern.source).join("|")})(?: |(?=\r?\n)|$))`;
// The limit is four because V8 unrolls a repetition of up to three, which would make this pattern three times as slow
// to compile at every start.
const allPrefixes = new RegExp(`${oneOf(labels)}?${oneOf(stamps)}{0,4}(?:${annotation})?`, "y");

const space = 0x20;
const opensPrefix = Uint8Array.from({ length: 256 }, (_, code) => Number(/[\w[# ]/.test(String.fromCharCode(code))));

/**
 * A cheap test that spares `skipPrefixes` many lines: those that open with a path, and the indented source code that
 * warnings quote.
 */
export function mayHavePrefix(bytes: Buffer, start: number): boolean {
  return opensPrefix[bytes[start] ?? 0] === 1 && !(bytes[start] === space && bytes[start + 1] === space);
}

/** Returns the offset after the prefixes of the line that begins at `start`. */
export function skipPrefixes(text: string, start: number): number {
  if (opensPrefix[text.charCodeAt(start)] !== 1) return start;
  allPrefixes.lastIndex = start;
  return allPrefixes.test(text) ? allPrefixes.lastIndex : start;
}
