import type { Finding } from "../../../model/cause.ts";
import { skipPrefixes } from "../../../text/prefixes.ts";
import { oneLine } from "../../../text/sanitize.ts";

/** A finding whose line is known, so that the viewer can jump to it. */
export type PlacedFinding = Finding & { readonly line: number };

/**
 * How many lines below a finding its message can reach. A summary is made of at most seven lines, and blank ones may
 * lie between.
 */
export const messageReach = 10;
/** This many characters are enough to recognise a line in a summary, and too few to have been tidied there. */
const recognisableLength = 20;
const shortestMessage = 6;

/** Keeps the first finding of each line that has any, in the order of the log. */
export function placeFindings(findings: readonly Finding[]): PlacedFinding[] {
  const placed = findings.filter((finding): finding is PlacedFinding => finding.line !== null);
  const isFirstOfLine = (finding: PlacedFinding): boolean =>
    placed.find(({ line }) => line === finding.line) === finding;
  return placed.filter(isFirstOfLine).sort((one, other) => one.line - other.line);
}

/** Whether a line is the finding's own, or a later one that continues its message, as happens in CMake's errors. */
export function isInMessage(line: number, finding: PlacedFinding, textAt: (line: number) => string): boolean {
  if (line <= finding.line || line > finding.line + messageReach) return line === finding.line;
  const text = textAt(line);
  const opening = oneLine(text.slice(skipPrefixes(text, 0)).trimStart().slice(0, recognisableLength));
  return (
    opening.length >= shortestMessage && finding.summary.includes(opening) && !textAt(finding.line).includes(opening)
  );
}

/** Returns a finding's summary without the file and line that lead up to its message. */
export function messageOf({ summary }: Finding): string {
  return summary.slice(Math.max(0, summary.search(/(?<=: )(?:fatal error|error|undefined reference)\b/i)));
}

/** Finds the offset at which a finding's message starts in a line, after any paths and commands that lead up to it. */
export function messageStartIn(text: string, finding: Finding): number {
  const message = messageOf(finding);
  // A summary has been tidied, so the line may share only single words with it.
  const pieces = [...message.matchAll(/\S+/g)].flatMap(({ 0: word, index }) => [
    message.slice(index, index + recognisableLength),
    word,
  ]);
  const found = pieces.find((piece) => piece.length >= shortestMessage && text.includes(piece));
  return found === undefined ? 0 : text.indexOf(found);
}
