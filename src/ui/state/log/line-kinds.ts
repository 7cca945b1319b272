import type { Range } from "../../../model/log-pages.ts";
import { skipPrefixes } from "../../../text/prefixes.ts";
import type { Tone } from "../../../text/styled.ts";

export interface LineKind {
  readonly sample: string;
  readonly pattern: RegExp;
  /** The line's colour. A kind with `undefined` leaves the line plain, and keeps later kinds from colouring it. */
  readonly tone: Tone | undefined;
  /** Only the matching words are coloured, since a healthy log can be full of such lines. */
  readonly isWordOnly?: true;
}

/** A line is of the first kind that fits it. These kinds only guide the eye: `diagnose/` decides what failed. */
export const lineKinds: readonly LineKind[] = [
  {
    sample: "Executing(%build): /bin/sh -e /var/tmp/rpm-tmp.b3NcH1",
    pattern: /^Executing\(%?[\w-]+\): /,
    tone: "active",
  },
  { sample: "Start(bootstrap): chroot init", pattern: /^(?:Start|Finish)(?:\(\w+\))?: /, tone: "active" },
  { sample: "Processing files: hello-1-1.x86_64", pattern: /^Processing files: /, tone: "active" },
  { sample: "+ make -j8 CFLAGS=-Werror", pattern: /^\++ |^(?:Running|Executing command): /, tone: "strong" },
  { sample: '   12 |   puts("error: no input");', pattern: /^ *\d* +\|(?: |$)/, tone: undefined },
  { sample: "a.c:1:2: note: in ‘error: x’", pattern: /^\S+: note: /, tone: undefined },
  { sample: "# ERROR: 0", pattern: /^# (?:ERROR|X?FAIL): +0$|^(?:checking|--) /, tone: undefined },
  {
    sample: "a.c:1:2: warning: unused ‘error’",
    pattern: /(?<![\w/.-])(?:warning|\w*Warning|WARNING): /,
    tone: "warn",
    isWordOnly: true,
  },
  {
    sample: "CMake Warning at CMakeLists.txt:4:",
    pattern: /^CMake (?:\w+ )?Warning|^RPM build warnings:|\[ ?WARN(?:ING)?\]/,
    tone: "warn",
    isWordOnly: true,
  },
  {
    sample: "a.c:1:2: error: ‘size’ undeclared",
    pattern: /(?:^|[\s\]])(?:error|fatal|ERROR|FATAL|EXCEPTION)(?:\[\w+\])?:(?: |$)/,
    tone: "bad",
  },
  {
    sample: "ImportError: no module",
    pattern: /(?:^|: )[\w.]*(?:Error|Exception):(?: |$)|^Traceback \(most/,
    tone: "bad",
  },
  {
    sample: "CMake Error at CMakeLists.txt:4:",
    pattern: /^CMake Error|^RPM build errors:|\[ ?ERROR\]|^npm ERR!/,
    tone: "bad",
  },
  {
    sample: "make[2]: *** [Makefile:9: all] Error 1",
    pattern: /^\S*make(?:\[\d+\])?: \*\*\* |^ninja: build stopped/,
    tone: "bad",
  },
  {
    sample: "FAILED: src/a.o",
    pattern: /(?:^|[\s*])(?:FAILED|FAIL)(?:[:!\s]|$)|\*\*\*(?:Failed|Exception|Timeout)|^E {3}|^not ok (?!.*# TODO)/,
    tone: "bad",
  },
  {
    sample: "a.c:(.text+0x9): undefined reference to `f'",
    pattern: /: undefined reference to |: multiple definition of |: command not found$/,
    tone: "bad",
  },
  {
    sample: "No match for argument: fmt-devel",
    pattern:
      /^No match(?: for argument|ing package to install)|^ *(?:- nothing provides|Problem(?: \d+)?:) |^Failed to /,
    tone: "bad",
  },
];

/**
 * Only this many characters of a line are matched. A message shows its kind early, and the rest of a 60 kB line is not
 * worth the time.
 */
const judgedLength = 600;

/** Colours a line by its own words. A logger's prefix is dimmed, and is not matched against the patterns. */
export function tonesOf(line: string): { range: Range; tone: Tone }[] {
  const start = skipPrefixes(line, 0);
  const prefix = { range: [0, start], tone: "dim" } as const;
  const text = line.slice(start, start + judgedLength);
  for (const { pattern, tone, isWordOnly } of lineKinds) {
    const match = pattern.exec(text);
    if (!match) continue;
    const from = start + match.index;
    const range: Range = isWordOnly ? [from, from + match[0].length] : [start, line.length];
    return tone ? [prefix, { range, tone }] : [prefix];
  }
  return [prefix];
}
