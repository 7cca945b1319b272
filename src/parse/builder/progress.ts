import type { Progress } from "../../model/builder-log.ts";

export interface Counter {
  readonly sample: string;
  /** Without a `total` group, `done` is a percentage. */
  readonly pattern: RegExp;
}

export const counters: readonly Counter[] = [
  // ninja and dnf5
  { sample: "[412/655] Building C object a.o", pattern: /^\[ *(?<done>\d{1,9})\/ *(?<total>\d{1,9})\](?: |$)/ },
  { sample: "[ 63% 412/655] Linking a", pattern: /^\[ *\d{1,3}% (?<done>\d{1,9})\/(?<total>\d{1,9})[\] ]/ },
  // CMake's makefiles
  { sample: "[ 63%] Building C object a.o", pattern: /^\[ *(?<done>\d{1,3})%\]/ },
  // dnf4
  { sample: "(3/146): zlib-1.3-1.rpm  1.3 MB/s", pattern: /^\((?<done>\d{1,9})\/(?<total>\d{1,9})\): / },
  {
    sample: "  Installing       : zlib-1.3-1.x86_64    7/146",
    pattern: /^ {2}(?:Installing|Upgrading|Verifying) +: \S+ +(?<done>\d{1,9})\/(?<total>\d{1,9})$/,
  },
  // CTest and Meson
  {
    sample: " 3/40 Test  #7: parse ....   Passed    0.02 sec",
    pattern: /^ {0,5}(?<done>\d{1,9})\/(?<total>\d{1,9}) (?:Test +#|.*\d\.\d\ds(?: |$))/,
  },
  // pytest
  { sample: "tests/test_sum.py ....   [ 42%]", pattern: / \[ {0,2}(?<done>\d{1,3})%\]$/ },
  { sample: "[gw3] [ 42%] PASSED tests/test_sum.py::test_zero", pattern: /^\[gw\d+\] \[ {0,2}(?<done>\d{1,3})%\]/ },
  // lit
  { sample: "PASS: Sum :: zero.c (12 of 900)", pattern: /^[A-Z]+: .* \((?<done>\d{1,9}) of (?<total>\d{1,9})\)$/ },
];

export function progressIn(text: string): Progress | null {
  for (const { pattern } of counters) {
    const groups = pattern.exec(text)?.groups;
    if (groups === undefined) continue;
    const progress = { done: Number(groups.done), total: Number(groups.total ?? 100) };
    return progress.total > 0 && progress.done <= progress.total ? progress : null;
  }
  return null;
}

const code = (character: string): number => character.charCodeAt(0);
const space = code(" ");
const slash = code("/");
const percent = code("%");
const openBracket = code("[");
const closeBracket = code("]");
const openParenthesis = code("(");
const closeParenthesis = code(")");
const xdistWorker = code("g");

/** Checks both ends of a line, cheaply enough for every line. Any line that a row of `counters` matches passes. */
export function mayShowProgress(bytes: Buffer, start: number, end: number): boolean {
  return opensWithCounter(bytes, start) || closesWithCounter(bytes, start, end);
}

export function opensWithCounter(bytes: Buffer, start: number): boolean {
  const isBracketed = bytes[start] === openBracket || bytes[start] === openParenthesis;
  let at = isBracketed ? start + 1 : start;
  if (isBracketed && bytes[at] === xdistWorker) return true;
  while (bytes[at] === space && at < start + 6) at++;
  if (!isDigit(bytes[at])) return false;
  while (isDigit(bytes[at])) at++;
  return bytes[at] === slash || bytes[at] === percent;
}

function closesWithCounter(bytes: Buffer, start: number, end: number): boolean {
  let at = end - 1;
  while (at > start && (bytes[at] ?? 0) <= space) at--;
  if (at <= start) return false;
  if (bytes[at] === closeBracket) return bytes[at - 1] === percent;
  const isParenthesized = bytes[at] === closeParenthesis;
  if (isParenthesized) at--;
  if (!isDigit(bytes[at])) return false;
  while (isDigit(bytes[at])) at--;
  return bytes[at] === (isParenthesized ? space : slash);
}

function isDigit(byte: number | undefined): boolean {
  return byte !== undefined && byte >= 0x30 && byte <= 0x39;
}
