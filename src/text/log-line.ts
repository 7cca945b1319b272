import { skipPrefixes } from "./prefixes.ts";
import { cleanLine, detach } from "./sanitize.ts";

export interface LogLine {
  /** 1-based, as `sed -n` counts. */
  readonly number: number;
  /** As a terminal would show it. */
  readonly shown: string;
  /** That, without the prefixes that loggers add. Patterns see this. */
  readonly text: string;
  /** Where the line is so long that `text` lacks its middle: all of it. */
  readonly whole?: string;
}

const keptHead = 3500;
const keptTail = 500;
export const maxWholeLength = keptHead + keptTail;

export function toLogLine(number: number, decoded: string): LogLine {
  const clean = cleanLine(decoded);
  const shown = shorten(clean);
  const start = skipPrefixes(shown, 0);
  const text = shown.slice(start);
  return shown === clean ? { number, shown, text } : { number, shown, text, whole: clean.slice(start) };
}

/** The end is kept because Copr's timeout message can be glued to any line. */
function shorten(text: string): string {
  return text.length <= maxWholeLength ? text : detach(`${text.slice(0, keptHead)}…${text.slice(-keptTail)}`);
}

export function isBlank(line: LogLine): boolean {
  return line.text === "";
}
