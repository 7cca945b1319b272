// A script that runs a build and logs its output puts a prefix of its own design before each line. No table can list
// them all, so one is learned from the line that opens the log.
import { skipPrefixes } from "./prefixes.ts";

const level = "DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL|stdout|stderr|STDOUT|STDERR";
const month = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec";
const parts = new RegExp(String.raw`(\d+)|\b(${level})\b|\b(${month})\b|( {2,}| (?!$))|[^\w\s]`, "g");
const maxPrefixLength = 120;

/** Matches a prefix which shows that the line is only quoted: a shell's trace, indentation or a sentence. */
const quotation = /^[\s+]|^\D*\b[a-z]+ [a-z]+\b\D*$/;
/** Matches the opening line of mock's `state.log`. That file tells no outcome, so its prefix is not learned. */
const stateLog = /^[\d :,-]+ - Mock Version/;

/**
 * Learns the prefix of a line whose own text begins at `start`. The pattern that is returned matches, at the start of
 * any line, a prefix that differs only in its numbers, month, level and padding. Returns `null` where there is nothing
 * to learn.
 */
export function wrapperOf(line: string, start: number): RegExp | null {
  const prefix = line.slice(0, start);
  const hasUnknownPrefix = skipPrefixes(line, 0) < start && start <= maxPrefixLength && /[ \t:\]>|]$/.test(prefix);
  if (!hasUnknownPrefix || quotation.test(prefix) || stateLog.test(line)) return null;
  const source = prefix.replace(parts, (part, digits, levelName, monthName, padding, at: number) => {
    if (digits) return String.raw`\d+`;
    if (levelName || monthName) return `(?:${levelName ? level : month})`;
    if (!padding) return `\\${part}`;
    // The message's own indentation follows the last padding.
    return at + part.length === prefix.length ? ` {1,${part.length}}` : " +";
  });
  return new RegExp(`(?<=^|\\n)${source.replace(/ $/, "(?: |(?=\\r?\\n|$))")}`, "g");
}
