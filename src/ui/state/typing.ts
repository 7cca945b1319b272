import { oneLine } from "../../text/sanitize.ts";

/** The longest typed text that a search or a filter makes a pattern of. V8 refuses one of some 32,000 characters. */
export const maxTypedLength = 1000;

/** Returns the typed text after one more key, or `null` if the key abandons the text. */
export function typeInto(text: string, key: string): string | null {
  if (key === "esc" || (key === "backspace" && text === "")) return null;
  if (key === "backspace") return [...text].slice(0, -1).join("");
  if (key === "ctrl-u") return "";
  return isCharacter(key) ? text + (key === " " ? key : oneLine(key)) : text;
}

export function isCharacter(key: string): boolean {
  return [...key].length === 1;
}

/** Makes a pattern that matches the text literally, and ignores case unless the text has a capital. */
export function patternOf(text: string): RegExp {
  const literal = text.slice(0, maxTypedLength);
  return new RegExp(literal.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), /\p{Lu}/u.test(text) ? "" : "i");
}
