import type { Finding } from "../../../model/cause.ts";
import { skipPrefixes } from "../../../text/prefixes.ts";
import { oneLine } from "../../../text/sanitize.ts";

/** A finding that can be gone to. */
export type PlacedFinding = Finding & { readonly line: number };

/** A summary is made of at most seven lines, and blank ones may lie between. */
export const messageReach = 10;
/** This much of a line is enough to know it in a summary, and too little to have been tidied there. */
const knownLength = 20;
const shortestMessage = 6;

/** One for each line that has any, in the order of the log. */
export function placeFindings(findings: readonly Finding[]): PlacedFinding[] {
  const placed = findings.filter((finding): finding is PlacedFinding => finding.line !== null);
  const isFirstOfLine = (finding: PlacedFinding): boolean =>
    placed.find(({ line }) => line === finding.line) === finding;
  return placed.filter(isFirstOfLine).sort((one, other) => one.line - other.line);
}

/** Whether a line is the finding's own, or one below it with which its message goes on, as CMake's do. */
export function isInMessage(line: number, finding: PlacedFinding, textAt: (line: number) => string): boolean {
  if (line <= finding.line || line > finding.line + messageReach) return line === finding.line;
  const text = textAt(line);
  const opening = oneLine(text.slice(skipPrefixes(text, 0)).trimStart().slice(0, knownLength));
  return (
    opening.length >= shortestMessage && finding.summary.includes(opening) && !textAt(finding.line).includes(opening)
  );
}

/** A summary without the file and line that lead up to its message. */
export function messageOf({ summary }: Finding): string {
  return summary.slice(Math.max(0, summary.search(/(?<=: )(?:fatal error|error|undefined reference)\b/i)));
}

/** Where in a line, after the paths and commands that may lead up to it, the message starts. */
export function messageStartIn(text: string, finding: Finding): number {
  const message = messageOf(finding);
  // A summary is tidied, so the line may hold only single words of it as they are.
  const pieces = [...message.matchAll(/\S+/g)].flatMap(({ 0: word, index }) => [
    message.slice(index, index + knownLength),
    word,
  ]);
  const found = pieces.find((piece) => piece.length >= shortestMessage && text.includes(piece));
  return found === undefined ? 0 : text.indexOf(found);
}
