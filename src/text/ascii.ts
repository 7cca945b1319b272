import { widthOf } from "./width.ts";

const standIns: Readonly<Record<string, string>> = {
  "✓": "+",
  "✗": "x",
  "▶": ">",
  "›": ">",
  "·": ".",
  "○": "o",
  "█": "#",
  "░": "-",
  "│": "|",
  "─": "-",
  "╭": "+",
  "╮": "+",
  "╰": "+",
  "╯": "+",
  "•": "*",
  "…": "~",
  "↑": "^",
  "↓": "v",
  "←": "<",
  "→": ">",
  "‘": "'",
  "’": "'",
  "“": '"',
  "”": '"',
};

/** For a locale that is not UTF-8. Every character keeps its width, so a finished layout stays aligned. */
export function toAscii(text: string): string {
  return text.replace(/[^\x00-\x7f]/gu, (character) => standIns[character] ?? "?".repeat(widthOf(character)));
}
