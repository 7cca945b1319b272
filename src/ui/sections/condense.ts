import { skipPrefixes } from "../../text/prefixes.ts";
import { widthOf } from "../../text/width.ts";
import { buildDirectoriesIn } from "../state/log/build-directories.ts";

/** Matches the prefix of a line in `backend.log`, such as `[2026-06-08 10:48:47,925][  INFO][PID:3971360] `. */
const backendPrefix = /^\[\d{4}-[^\]]+\]\[[ A-Z]+\]\[PID:\d+\] /;
/** Matches the start of a line, which is always kept: any counter such as `[411/655]` or shell's `+`, and one word. */
const lineStart = /^\s*(?:\[[^\]]{1,40}\]\s*|\+{1,3} |libtool: \w+: +)*\S+/;
/**
 * Matches a message, a place in a source file or a quote from one. Such lines are read from the left, so they keep
 * their words however often those repeat.
 */
const message = /\b(?:error|warning|note)\b:|^\s*\d* *\||^\S+:(?:\d| In )|^\s*(?:In file included )?from \S+:\d/i;
const option = /^--?[a-z]/i;
/** Matches a compiler's output files, which add nothing because they are named after its input. */
const compilerOutput = /\.(?:l?o|d|Tpo|Plo)$/;
/**
 * Matches the end of each dnf5 step, as in `100% |  34.0 MiB/s |  88.0 KiB |  00m00s`. Its bare numbers would tell
 * nothing.
 */
const transferFigures = / \d{1,3}% \| +[\d.]+ +\w+\/s \|.*/;
/** A line is cut down to its distinctive words only where at least this share of it is in other lines too. */
const leastSharedShare = 0.4;

/** Removes a logger's prefix from a line, and abbreviates the build directories in it. */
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
    const start = lineStart.exec(line)?.[0] ?? "";
    return { line, start, words: line.slice(start.length).split(/\s+/).filter(Boolean) };
  });
  const counts = new Map<string, number>();
  for (const { words } of split) for (const word of new Set(words)) counts.set(word, (counts.get(word) ?? 0) + 1);

  return split.map(({ line, start, words }) => {
    if (widthOf(line) <= columns || widthOf(start) > columns * 0.6 || message.test(line)) return line;
    // Only a command loses its common words, as a sentence makes no sense without them.
    const isCommand = words.some((word) => option.test(word));
    const distinctive = isCommand ? distinctiveWords(words, (word) => counts.get(word) ?? 0) : null;
    const program = start.replace(/(?<=^|\s)\/\S*\/(?=\S+$)/, "");
    if (distinctive) return keepEnd(program, distinctive, columns);
    return words.at(-1)?.includes("/") ? keepEnd(program, words, columns) : line;
  });
}

/**
 * Keeps the words that set a line apart, and puts `null` in place of the others. Returns `null` for a line that has too
 * little in common with the other lines, or whose words are all equally common.
 */
function distinctiveWords(words: readonly string[], linesWith: (word: string) => number): (string | null)[] | null {
  const lengthOf = (some: readonly string[]): number => some.join(" ").length;
  if (lengthOf(words.filter((word) => linesWith(word) > 1)) < lengthOf(words) * leastSharedShare) return null;
  // libtool compiles each file twice, so a line may have no unique word, and its rarest ones are kept.
  const rarest = Math.min(...words.map(linesWith));
  const rare = words.filter((word) => linesWith(word) === rarest);
  const inputs = rare.filter((word) => !compilerOutput.test(word));
  const kept = new Set(inputs.length > 0 ? inputs : rare);
  return rare.length === words.length ? null : words.map((word) => (kept.has(word) ? word : null));
}

/**
 * Keeps as many of the last words as fit, since a command names its input last. A `null` is a word that is left out.
 */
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
