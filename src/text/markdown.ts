import { oneLine } from "./sanitize.ts";

/** A word or a version, with the punctuation of a sentence. No forge makes a link, a mention or an emoji of these. */
const plainWord = /^\(?(?:[\p{L}\p{N}]+(?:['’-]\p{L}+)*|\d+(?:\.\d+){1,2})\)?$/u;

/** Any text as a code span, in which nothing is markup and no forge acts on `@names`, `#123` or addresses. */
export function code(text: string): string {
  const line = oneLine(text);
  const ticks = "`".repeat(longestTicks(line) + 1);
  const pad = /^`|`$/.test(line) ? " " : "";
  return line && ticks + pad + line + pad + ticks;
}

/** A sentence that may hold untrusted names: its plain words stay prose, and each run of others is a code span. */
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

/** `label` is Markdown already. Anything but a web address is shown as code. */
export function link(label: string, address: string): string {
  if (!/^https?:\/\//.test(address) || !URL.canParse(address)) return code(address);
  const escaped = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return `[${label}](${new URL(address).href.replace(/[()<>[\]|\\`"' ]/g, escaped)})`;
}

/** Cells are Markdown already, and a column without any is left out. A table is split at its pipes before code spans are looked for. */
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
