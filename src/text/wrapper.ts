// A script that runs a build and logs its output puts a prefix of its own design before each line. No table can list
// them all, so one is learned from the line that opens the log.
import { skipPrefixes } from "./prefixes.ts";

const level = "DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL|stdout|stderr|STDOUT|STDERR";
const month = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec";
const parts = new RegExp(String.raw`(\d+)|\b(${level})\b|\b(${month})\b|( {2,}| (?!$))|[^\w\s]`, "g");
const maxPrefixLength = 120;

/** A shell's trace, indented text and a sentence only quote a line. */
const quotation = /^[\s+]|^\D*\b[a-z]+ [a-z]+\b\D*$/;
/** Mock's `state.log` has such a line, but tells no outcome. */
const stateLog = /^[\d :,-]+ - Mock Version/;

/**
 * Takes a line whose own text begins at `start`. Returns what matches, at the start of any line, a prefix that differs
 * from this one only in its numbers, its level and its padding; `null` where there is nothing to learn.
 */
export function wrapperOf(line: string, start: number): RegExp | null {
  const prefix = line.slice(0, start);
  const isHidden = skipPrefixes(line, 0) < start && start <= maxPrefixLength && /[ \t:\]>|]$/.test(prefix);
  if (!isHidden || quotation.test(prefix) || stateLog.test(line)) return null;
  const source = prefix.replace(parts, (part, digits, levelName, monthName, padding, at: number) => {
    if (digits) return String.raw`\d+`;
    if (levelName || monthName) return `(?:${levelName ? level : month})`;
    if (!padding) return `\\${part}`;
    // The message's own indentation follows the last padding.
    return at + part.length === prefix.length ? ` {1,${part.length}}` : " +";
  });
  return new RegExp(`(?<=^|\\n)${source.replace(/ $/, "(?: |(?=\\r?\\n|$))")}`, "g");
}
