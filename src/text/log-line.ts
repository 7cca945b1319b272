import { skipPrefixes } from "./prefixes.ts";
import { cleanLine, detach } from "./sanitize.ts";

export interface LogLine {
  /** 1-based, as `sed -n` counts. */
  readonly number: number;
  /** As a terminal would show it. */
  readonly shown: string;
  /** That, without the prefixes that loggers add. Patterns see this. */
  readonly text: string;
}

const keptHead = 3500;
const keptTail = 500;

export function toLogLine(number: number, decoded: string): LogLine {
  const shown = shorten(cleanLine(decoded));
  return { number, shown, text: shown.slice(skipPrefixes(shown, 0)) };
}

/** The end is kept because Copr's timeout message can be glued to any line. */
function shorten(text: string): string {
  return text.length <= keptHead + keptTail ? text : detach(`${text.slice(0, keptHead)}…${text.slice(-keptTail)}`);
}

export function isBlank(line: LogLine): boolean {
  return line.text === "";
}
