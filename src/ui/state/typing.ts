import { oneLine } from "../../text/sanitize.ts";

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
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), /\p{Lu}/u.test(text) ? "" : "i");
}
