/** CSI, OSC and other string sequences, then two- and three-byte escapes. None of them spans a line break. */
const escapeSequence = /\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])/g;

/** C0 and C1 controls, and the invisible characters that reorder or break text. */
const unsafeCharacter = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]/g;

const anyUnsafeCharacter = new RegExp(unsafeCharacter.source);

export function stripEscapes(text: string): string {
  return text.includes("\x1b") ? text.replace(escapeSequence, "") : text;
}

/**
 * Returns a log line as a terminal would have left it: only what follows its last carriage return, without escape
 * sequences or unsafe characters.
 */
export function cleanLine(line: string): string {
  if (!anyUnsafeCharacter.test(line)) return line.trimEnd();
  const text = stripEscapes(line).trimEnd();
  return text
    .slice(text.lastIndexOf("\r") + 1)
    .replace(unsafeCharacter, "")
    .trimEnd();
}

/** Turns any untrusted text into one line that is safe to print. */
export function oneLine(text: string): string {
  return stripEscapes(text).replace(/\s+/g, " ").replace(unsafeCharacter, "").trim();
}

/**
 * Copies a string that must outlive its chunk, since V8 keeps a whole chunk alive for as long as a slice of it lives.
 */
export function detach(text: string): string {
  return Buffer.from(text).toString();
}
