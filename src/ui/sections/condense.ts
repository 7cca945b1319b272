import { widthOf } from "../../text/width.ts";

/** What starts a line and is always kept: times and counters such as `[  12s] [411/655]`, a shell's `+`, and a word. */
const head = /^\s*(?:\[[^\]]{1,40}\]\s*|\+{1,3} |libtool: \w+: +)*\S+/;
/** `/builddir/build/BUILD/hello-2.4-build/hello-2.4/`, and the same under any other top directory. */
const buildDirectory = /(?<![\w.+/])(?:\/[\w.+-]+){1,6}\/BUILD\/(?:[^\s/]+-build\/)?[^\s/]+\/(?=[\w.])/g;
/** A line is cut down to its own words only where at least this share of it is in other lines too. */
const leastSharedShare = 0.4;
const diagnostic = /\b(?:error|warning|note)\b:/i;

/**
 * Makes long lines show what sets them apart. `[411/655] /usr/bin/g++ -O2 -Wall <the same 40 options> -c src/vocab.cpp`
 * becomes `[411/655] g++ … src/vocab.cpp`. A line that fits is left as it is.
 */
export function condense(lines: readonly string[], columns: number): string[] {
  const split = lines.map((line) => {
    const short = widthOf(line) > columns ? line.replace(buildDirectory, "") : line;
    const start = head.exec(short)?.[0] ?? "";
    return { short, start, words: short.slice(start.length).split(/\s+/).filter(Boolean) };
  });
  const linesWith = new Map<string, number>();
  for (const { words } of split) for (const word of new Set(words)) linesWith.set(word, (linesWith.get(word) ?? 0) + 1);

  return split.map(({ short, start, words }) => {
    if (widthOf(short) <= columns || diagnostic.test(short)) return short;
    const isOwn = (word: string): boolean => linesWith.get(word) === 1;
    const shared = words.reduce((sum, word) => sum + (isOwn(word) ? 0 : word.length + 1), 0);
    if (shared < short.length * leastSharedShare) return short;
    // libtool compiles each file twice, so no word of either line is its own.
    const rarest = Math.min(...words.map((word) => linesWith.get(word) ?? 0));
    const telling = words.map((word) => (linesWith.get(word) === rarest ? word : null));
    return telling.includes(null) ? keepEnd(start.replace(/(?<=^|\s)\/\S*\/(?=\S+$)/, ""), telling, columns) : short;
  });
}

/** A command names its input last, so as many of the last words are kept as fit. `null` is a word that is left out. */
function keepEnd(start: string, words: readonly (string | null)[], columns: number): string {
  const room = columns - widthOf(start);
  let end = "";
  for (const word of words.slice(0, words.findLastIndex(Boolean) + 1).toReversed()) {
    if (word === null) end = withGap(end);
    else if (widthOf(word + end) + 3 <= room) end = ` ${word}${end}`;
    else return start + (end === "" ? ` …${word.slice(-Math.max(1, room - 2))}` : withGap(end));
  }
  return start + end;
}

function withGap(text: string): string {
  return text.startsWith(" … ") ? text : ` …${text}`;
}
