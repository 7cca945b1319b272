import { oneLine } from "./sanitize.ts";

/** A word or a version, with the punctuation of a sentence. No forge makes a link, a mention or an emoji of these. */
const plainWord = /^\(?(?:[\p{L}\p{N}]+(?:['’-]\p{L}+)*|\d+(?:\.\d+){1,2})\)?$/u;

/** Makes a code span of any text, in which nothing is markup and no forge acts on `@names`, `#123` or addresses. */
export function code(text: string): string {
  const line = oneLine(text);
  const ticks = "`".repeat(longestTicks(line) + 1);
  const pad = /^`|`$/.test(line) ? " " : "";
  return line && ticks + pad + line + pad + ticks;
}

/** Escapes a sentence that may hold untrusted names. Plain words stay prose, and each run of others is a code span. */
export function prose(text: string): string {
  const runs: { words: string[]; isPlain: boolean }[] = [];
  for (const word of oneLine(text).split(" ")) {
    const isPlain = plainWord.test(word.replace(/[,.;:]$/, ""));
    const last = runs.at(-1);
    if (last?.isPlain === isPlain) last.words.push(word);
    else runs.push({ words: [word], isPlain });
  }
  const spans = runs.map(({ words, isPlain }) => {
    const run = words.join(" ");
    const end = run.length > 1 && /[,.;:]$/.test(run) ? run.slice(-1) : "";
    return isPlain ? run : code(run.slice(0, run.length - end.length)) + end;
  });
  return spans.join(" ");
}

export function codeBlock(lines: readonly string[], language = "text"): string {
  const text = lines.join("\n");
  const fence = "`".repeat(Math.max(2, longestTicks(text)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Makes a link, whose `label` must be Markdown already. Anything but a web address is shown as code instead. */
export function link(label: string, address: string): string {
  if (!/^https?:\/\//.test(address) || !URL.canParse(address)) return code(address);
  const escaped = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return `[${label}](${new URL(address).href.replace(/[()<>[\]|\\`"' ]/g, escaped)})`;
}

/**
 * Makes a table of cells that are Markdown already, and leaves out empty columns. Pipes are escaped even in code spans,
 * because Markdown splits a row at its pipes first.
 */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const isUsed = headings.map((_, column) => rows.some((row) => row[column]));
  const line = (cells: readonly string[]): string =>
    `| ${cells
      .filter((_, column) => isUsed[column])
      .map((cell) => cell.replace(/\\*\|/g, "\\|"))
      .join(" | ")} |`;
  return [line(headings), line(headings.map(() => "---")), ...rows.map(line)].join("\n");
}

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length), 0);
}
