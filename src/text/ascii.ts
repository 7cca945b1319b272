import { widthOf } from "./width.ts";

const replacements: Readonly<Record<string, string>> = {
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

/** Makes text ASCII, for a locale that is not UTF-8. Each character keeps its width, so a layout stays aligned. */
export function toAscii(text: string): string {
  return text.replace(/[^\x00-\x7f]/gu, (character) => replacements[character] ?? "?".repeat(widthOf(character)));
}
