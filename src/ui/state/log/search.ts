import type { Direction, Matches, PagesStatus, Query } from "../../../model/log-pages.ts";
import { patternOf } from "../typing.ts";

export interface Search {
  readonly text: string;
  readonly isRegex: boolean;
  readonly matches: Matches;
}

/**
 * Makes a query, which ignores case unless the text has a capital. For an invalid regular expression, returns what is
 * wrong with it.
 */
export function queryOf(text: string, isRegex: boolean): Query | string {
  if (!isRegex) return { pattern: patternOf(text), isRegex };
  // A leading `.*` selects no other lines, and costs the square of a line's length.
  const source = text.replace(/^\.\*(?=[^?|{])/, "");
  try {
    // The letter of an escape such as `\S` does not count as a capital.
    return { pattern: new RegExp(source, /\p{Lu}/u.test(text.replace(/\\./g, "")) ? "" : "i"), isRegex };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return error.message.slice(error.message.lastIndexOf(": ") + 2).toLowerCase();
  }
}

/** How much of the log has been searched, from 0 to 1, or `null` once the search is complete. */
export function searchedShare({ searchedLines }: Matches, { lineCount, readingShare }: PagesStatus): number | null {
  if (readingShare === null && searchedLines >= lineCount) return null;
  return (readingShare ?? 1) * Math.min(1, searchedLines / Math.max(1, lineCount));
}

/**
 * Finds the nearest match beyond a line, wrapping around at the end. Returns `null` if there is none, and `undefined`
 * while the search has not come far enough to tell.
 */
export function matchBeyond(
  line: number,
  direction: Direction,
  matches: Matches,
  status: PagesStatus,
): number | null | undefined {
  const isComplete = searchedShare(matches, status) === null;
  const next = matches.step(line, direction);
  if (next !== null && (direction === 1 || isComplete || matches.searchedLines >= line - 1)) return next;
  return isComplete ? matches.step(direction === 1 ? 0 : Number.POSITIVE_INFINITY, direction) : undefined;
}
