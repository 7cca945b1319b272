import type { LogLine } from "../../text/log-line.ts";

const maxLines = 60;
/** A line break inside single quotes, written so that the command stays one line and a shell still reads it. */
const lineBreak = String.raw`'$'\n''`;

/** A command as the shell has traced it. An argument with line breaks in it makes the trace several lines long. */
export interface Traced {
  readonly text: string;
  /** The trace's lines so far while a quote is open, and `null` once the trace is complete. */
  readonly open: readonly string[] | null;
}

/** The command in a trace of one line. */
export function commandIn(trace: LogLine): string {
  return (trace.whole ?? trace.text).slice("+ ".length);
}

/**
 * Starts collecting a trace of several lines. Returns `null` for one that is complete in its first, as nearly all are.
 */
export function startTrace(trace: LogLine): Traced | null {
  if (!(trace.whole ?? trace.text).includes("'")) return null;
  const text = commandIn(trace);
  return hasOpenQuote(text) ? { text, open: [text] } : null;
}

/**
 * Adds a line to an open trace, up to `maxLines`. dash quotes nothing, so a quote that never closes was a part of a
 * word.
 */
export function continueTrace({ text, open }: Traced, line: LogLine): Traced {
  if (open === null || open.length >= maxLines) return { text, open: null };
  const lines = [...open, line.text];
  return hasOpenQuote(lines.join(" ")) ? { text, open: lines } : { text: lines.join(lineBreak), open: null };
}

function hasOpenQuote(text: string): boolean {
  return /[ =]'/.test(text.replace(/\\'|'[^']*'/g, ""));
}
