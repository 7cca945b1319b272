import type { Key } from "ink";

const namedKeys = [
  ["upArrow", "up"],
  ["downArrow", "down"],
  ["leftArrow", "left"],
  ["rightArrow", "right"],
  ["pageUp", "pgup"],
  ["pageDown", "pgdn"],
  ["home", "home"],
  ["end", "end"],
  ["return", "enter"],
  ["escape", "esc"],
  ["tab", "tab"],
  ["backspace", "backspace"],
  // Most terminals send DEL for the backspace key.
  ["delete", "backspace"],
] as const;

const controls: Readonly<Record<string, string>> = { "\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace" };

/** A key is a character, or a name such as `enter` or `ctrl-c`. Over a slow link several arrive as one input. */
export function keysOf(input: string, key: Key): string[] {
  // Ink takes two escapes that arrive together for one, and leaves the second in the input.
  if (key.escape && input === "\x1b") return ["esc", "esc"];
  const named = namedKeys.find(([flag]) => key[flag]);
  if (named) return [named[1]];
  if (key.ctrl) return [`ctrl-${input}`];
  const keys = [...input].map((character) => {
    const code = character.charCodeAt(0);
    return controls[character] ?? (code < 0x20 ? `ctrl-${String.fromCharCode(code + 0x60)}` : character);
  });
  // Escape with another key right behind it looks like Alt and that key.
  return key.meta ? ["esc", ...keys] : keys;
}
