import { oneLine } from "../../text/sanitize.ts";

/** Of a search or a filter. V8 refuses a pattern of some 32,000 characters. */
export const maxTypedLength = 1000;

/** A line of text after one more key, or `null` where the key abandons it. */
export function typeInto(text: string, key: string): string | null {
  if (key === "esc" || (key === "backspace" && text === "")) return null;
  if (key === "backspace") return [...text].slice(0, -1).join("");
  if (key === "ctrl-u") return "";
  return isCharacter(key) ? text + (key === " " ? key : oneLine(key)) : text;
}

export function isCharacter(key: string): boolean {
  return [...key].length === 1;
}

/** Literal text; lower case matches either case. */
export function patternOf(text: string): RegExp {
  const literal = text.slice(0, maxTypedLength);
  return new RegExp(literal.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), /\p{Lu}/u.test(text) ? "" : "i");
}
