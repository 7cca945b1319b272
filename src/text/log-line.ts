import { cleanLine, detach } from "./sanitize.ts";

export interface LogLine {
  /** 1-based, as `sed -n` counts. */
  readonly number: number;
  /** As a terminal would show it. */
  readonly shown: string;
  /** That, without the prefixes that loggers add. Patterns see this. */
  readonly text: string;
}

const keptHead = 3500;
const keptTail = 500;

const prefixes = [
  /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?/, // ISO 8601, GitHub Actions
  /\[(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?Z?\](?!\[)/, // Jenkins; not a record of backend.log
  /(?:[A-Z][a-z]{2} [ \d]\d )?\d\d:\d\d:\d\d(?:\.\d{1,9})?/, // ts
  /\[ {0,6}\d{1,6}(?:\.\d{1,6})?s\]/, // Open Build Service
  / ?\d{1,4}:\d\d\.\d\d(?: E(?= \S))?/, // Firefox's mach
  /(?:DEBUG|INFO|WARNING|ERROR) \w{1,30}\.py:\d{1,5}: ?/, // mock's root.log
  /DEBUG:|BUILDSTDERR:/, // mock --verbose; mock 1.4
  /std(?:out|err):/, // the first line of a command's output in a source task
];
const prefix = new RegExp(`(?:(?:${prefixes.map(({ source }) => source).join("|")})(?: |(?=\\r?\\n)|$)){1,3}`, "y");

/** By character code: 1 for those that can begin a prefix. */
const opensPrefix = new Uint8Array(256);
for (const character of "0123456789[ ABDEFIJMNOSWs") opensPrefix[character.charCodeAt(0)] = 1;
const space = 0x20;

/** Spares most lines the pattern: compiler commands, and the indented source code that warnings quote. */
export function mayHavePrefix(bytes: Buffer, start: number): boolean {
  return opensPrefix[bytes[start] ?? 0] === 1 && !(bytes[start] === space && bytes[start + 1] === space);
}

/** Where a line's own text begins, given where the line does. */
export function skipPrefixes(text: string, start: number): number {
  prefix.lastIndex = start;
  return prefix.test(text) ? prefix.lastIndex : start;
}

export function toLogLine(number: number, decoded: string): LogLine {
  const shown = shorten(cleanLine(decoded));
  return { number, shown, text: shown.slice(skipPrefixes(shown, 0)) };
}

/** The end is kept because Copr's timeout message can be glued to any line. */
function shorten(text: string): string {
  return text.length <= keptHead + keptTail ? text : detach(`${text.slice(0, keptHead)}…${text.slice(-keptTail)}`);
}

export function isBlank(line: LogLine): boolean {
  return line.text === "";
}
