import type { LogLine } from "../../text/log-line.ts";

const maxLines = 60;
/** A line break inside single quotes, written so that the command stays one line and a shell still reads it. */
const lineBreak = String.raw`'$'\n''`;

/** A command as the shell has traced it. An argument with line breaks in it makes the trace several lines long. */
export interface Traced {
  readonly text: string;
  /** While a quote is open: the lines so far. */
  readonly open: readonly string[] | null;
}

export function startTrace(trace: LogLine): Traced {
  const text = (trace.whole ?? trace.text).slice("+ ".length);
  return { text, open: hasOpenQuote(text) ? [text] : null };
}

/** dash quotes nothing, so a quote that never closes was a part of a word. */
export function continueTrace({ text, open }: Traced, line: LogLine): Traced {
  if (open === null || open.length >= maxLines) return { text, open: null };
  const lines = [...open, line.text];
  return hasOpenQuote(lines.join(" ")) ? { text, open: lines } : { text: lines.join(lineBreak), open: null };
}

function hasOpenQuote(text: string): boolean {
  return text.includes("'") && /[ =]'/.test(text.replace(/\\'|'[^']*'/g, ""));
}
