import { skipPrefixes } from "./prefixes.ts";
import { cleanLine, detach } from "./sanitize.ts";

export interface LogLine {
  /** The line's number, counted from 1 as `sed -n` does. */
  readonly number: number;
  /** The line as a terminal would show it. */
  readonly shown: string;
  /** `shown` without the prefixes that loggers add. Patterns are matched against this. */
  readonly text: string;
  /** The whole of `text`, set only where the line is so long that `text` lacks its middle. */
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

/** Cuts the middle out of a long line. The end is kept because Copr's timeout message can be glued to any line. */
function shorten(text: string): string {
  return text.length <= maxWholeLength ? text : detach(`${text.slice(0, keptHead)}…${text.slice(-keptTail)}`);
}

export function isBlank(line: LogLine): boolean {
  return line.text === "";
}
