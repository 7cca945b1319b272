import { maxExcerptLines } from "../../model/cause.ts";
import { isBlank, type LogLine } from "../../text/log-line.ts";
import { type Sighting, takeWhile } from "../sighting.ts";
import { isNoise, isQuotedSource, isWrapperLine, showsWork } from "../signatures/noise.ts";
import { messageOf } from "./message.ts";

const linesAboveMessage = 6;
const linesAboveLastWords = 14;
const linesBelowMessage = 6;

/** The first line of a command, a failed step, a traceback or a test's report. An excerpt reaches no higher. */
const opening = /^\+ |^FAILED: |^Traceback \(most|^_+ .* _+$|^Processing files: |^Failed to resolve the/;
/** Progress messages that tools print whether or not they fail. */
const preamble =
  /^g?make\[\d+\]: (?:Entering|Leaving)|^Package .* is already installed|^Repositories loaded| 100% \| |^Last metadata exp/;
/** A line that ends an excerpt, because a build tool has given up or a test runner has gone on to its next part. */
const closing =
  /^g?make(?:\[\d+\])?: |^ninja: |^Copr build error|^You can try to add|^\(try to add|^Consider adjusting|^-- Configuring inc|^[=_!]{3,} \S/;

/** Picks consecutive lines to quote: what led to the cause, its message, and what the same program said next. */
export function excerptOf(sighting: Sighting): LogLine[] {
  const { line, signature, surroundings } = sighting;
  const messageEnd = messageOf(sighting).at(-1)?.number ?? line.number;
  const seen = new Set([wordsOf(line)]);
  const isNew = (other: LogLine): boolean => {
    const words = wordsOf(other);
    return words === "" || isQuotedSource(other.text) || (!seen.has(words) && Boolean(seen.add(words)));
  };

  const before = surroundings.filter(({ number }) => number < line.number).reverse();
  const above = takeWhile(before.slice(0, signature === null ? linesAboveLastWords : linesAboveMessage), (other) => {
    const later = before[before.indexOf(other) - 1] ?? line;
    const isOver = opening.test(later.text) || (signature !== null && later !== line && showsWork(later.text));
    return (
      !isOver &&
      !preamble.test(other.text) &&
      isNew(other) &&
      (other.text.startsWith("+ ") || !isWrapperLine(other.text))
    );
  });
  const after = surroundings.filter(({ number }) => number > line.number && number <= messageEnd + linesBelowMessage);
  const below = takeWhile(after, (other) => {
    const { number, text } = other;
    return (isNew(other) && !closing.test(text) && !isWrapperLine(text) && !showsWork(text)) || number <= messageEnd;
  });
  const end = below.findLastIndex(({ text }) => !isNoise(text) || isQuotedSource(text)) + 1;
  return trimBlanks([...above.reverse(), line, ...below.slice(0, end)].slice(0, maxExcerptLines));
}

export function trimBlanks(lines: readonly LogLine[]): LogLine[] {
  const hasText = (line: LogLine): boolean => !isBlank(line);
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
}

/** A line's text in a form that reveals repeats: rpmbuild repeats its errors indented, and without `error:`. */
function wordsOf({ text }: LogLine): string {
  return /\w/.test(text) ? text.trim().replace(/^error: /, "") : "";
}
