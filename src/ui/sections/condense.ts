import { skipPrefixes } from "../../text/prefixes.ts";
import { widthOf } from "../../text/width.ts";
import { buildDirectoriesIn } from "../state/log/build-directories.ts";

/** `[2026-06-08 10:48:47,925][  INFO][PID:3971360] ` */
const backendPrefix = /^\[\d{4}-[^\]]+\]\[[ A-Z]+\]\[PID:\d+\] /;
/** What starts a line and is always kept: a counter such as `[411/655]` or a shell's `+`, and a word. */
const head = /^\s*(?:\[[^\]]{1,40}\]\s*|\+{1,3} |libtool: \w+: +)*\S+/;
/** A message, a place in a source file or a quote from it. These are read from the left, however often they come. */
const message = /\b(?:error|warning|note)\b:|^\s*\d* *\||^\S+:(?:\d| In )|^\s*(?:In file included )?from \S+:\d/i;
const option = /^--?[a-z]/i;
/** A compiler's output is named after its input. */
const product = /\.(?:l?o|d|Tpo|Plo)$/;
/** What ends each of dnf5's steps: `100% |  34.0 MiB/s |  88.0 KiB |  00m00s`. Its bare numbers would tell nothing. */
const transferFigures = / \d{1,3}% \| +[\d.]+ +\w+\/s \|.*/;
/** A line is cut down to its own words only where at least this share of it is in other lines too. */
const leastSharedShare = 0.4;

/** Without what a logger has put before it, and with its build directories abbreviated. */
export function shortenLine(line: string): string {
  const text = line.slice(skipPrefixes(line, 0)).replace(backendPrefix, "");
  return buildDirectoriesIn(text).reduceRight(
    (short, { range: [start, end], standIn }) => short.slice(0, start) + standIn + short.slice(end),
    text,
  );
}

/**
 * Makes long lines show what sets them apart. `[411/655] /usr/bin/g++ -O2 -Wall <the same 40 options> -c src/vocab.cpp`
 * becomes `[411/655] g++ … src/vocab.cpp`. Where all lines fit, they are left as they are.
 */
export function condense(lines: readonly string[], columns: number): readonly string[] {
  if (lines.every((line) => widthOf(line) <= columns)) return lines;
  const split = lines.map((whole) => {
    const line = shortenLine(whole).replace(transferFigures, "").trimEnd();
    const start = head.exec(line)?.[0] ?? "";
    return { line, start, words: line.slice(start.length).split(/\s+/).filter(Boolean) };
  });
  const counts = new Map<string, number>();
  for (const { words } of split) for (const word of new Set(words)) counts.set(word, (counts.get(word) ?? 0) + 1);

  return split.map(({ line, start, words }) => {
    if (widthOf(line) <= columns || widthOf(start) > columns * 0.6 || message.test(line)) return line;
    // A sentence makes no sense without its common words.
    const isCommand = words.some((word) => option.test(word));
    const telling = isCommand ? tellingWords(words, (word) => counts.get(word) ?? 0) : null;
    const program = start.replace(/(?<=^|\s)\/\S*\/(?=\S+$)/, "");
    if (telling) return keepEnd(program, telling, columns);
    return words.at(-1)?.includes("/") ? keepEnd(program, words, columns) : line;
  });
}

/** Each other word is `null`. Nothing, for a line that has too little in common with the others, or everything. */
function tellingWords(words: readonly string[], linesWith: (word: string) => number): (string | null)[] | null {
  const lengthOf = (some: readonly string[]): number => some.join(" ").length;
  if (lengthOf(words.filter((word) => linesWith(word) > 1)) < lengthOf(words) * leastSharedShare) return null;
  // libtool compiles each file twice, so no word of either line need be its own.
  const rarest = Math.min(...words.map(linesWith));
  const rare = words.filter((word) => linesWith(word) === rarest);
  const inputs = rare.filter((word) => !product.test(word));
  const kept = new Set(inputs.length > 0 ? inputs : rare);
  return rare.length === words.length ? null : words.map((word) => (kept.has(word) ? word : null));
}

/** A command names its input last, so as many of the last words are kept as fit. `null` is a word that is left out. */
function keepEnd(start: string, words: readonly (string | null)[], columns: number): string {
  const room = columns - widthOf(start);
  let end = "";
  for (const word of words.slice(0, words.findLastIndex(Boolean) + 1).toReversed()) {
    if (word === null) end = withGap(end);
    else if (widthOf(word + end) + 3 <= room) end = ` ${word}${end}`;
    else return start + (end === "" ? ` …${[...word].slice(2 - room).join("")}` : withGap(end));
  }
  return start + end;
}

function withGap(text: string): string {
  return text.startsWith(" … ") ? text : ` …${text}`;
}
