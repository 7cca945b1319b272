import type { Range } from "../../../model/log-pages.ts";
import { type Span, type StyledLine, span, type Tone } from "../../../text/styled.ts";
import { expandTabs, widthOf } from "../../../text/width.ts";
import { buildDirectoriesIn } from "./build-directories.ts";
import { tonesOf } from "./line-kinds.ts";

/**
 * Matches a run of more than four combining marks. No script stacks more on one letter, and thousands would all fit
 * into one cell.
 */
const surplusMarks = /([\p{Mn}\p{Me}\p{Cf}]{4})[\p{Mn}\p{Me}\p{Cf}]+/gu;

// [2026-06-08 10:48:47,870][  INFO][PID:4242] Marking build as starting
const recordHead = /^\[[\d-]{10} (?<time>[\d:]{8}),\d+\]\[ *(?<level>\w+)\]\[PID:\d+\]/;

export interface Painting {
  /** A tone for the whole line, where more is known of it than its words tell, as for a finding. */
  readonly tone: Tone | undefined;
  readonly matches: readonly Range[];
  readonly shortensPaths: boolean;
}

/** Styles a log line for the screen, at its full width. */
export function paint(line: string, { tone, matches, shortensPaths }: Painting): StyledLine {
  const tones = new Array<Tone | undefined>(line.length).fill(tone);
  for (const own of tonesOf(line)) if (!tone || own.tone === "dim") tones.fill(own.tone, ...own.range);
  for (const range of matches) tones.fill("marked", ...range);

  const spans: Span[] = [];
  let [at, column] = [0, 0];
  const add = (text: string, tone: Tone | undefined): void => {
    const shown = expandTabs(text.replace(surplusMarks, "$1"), column);
    column += widthOf(shown);
    spans.push(span(shown, tone));
  };
  const addUpTo = (end: number): void => {
    for (let start = at; at < end; start = at) {
      while (at < end && tones[at] === tones[start]) at++;
      add(line.slice(start, at), tones[start]);
    }
  };
  for (const { range, standIn } of shortensPaths ? [...recordHeadIn(line), ...buildDirectoriesIn(line)] : []) {
    // What was searched for is never hidden.
    if (tones.slice(...range).includes("marked")) continue;
    addUpTo(range[0]);
    add(standIn, "dim");
    at = range[1];
  }
  addUpTo(line.length);
  return spans;
}

/** Abbreviates the head of a record in `backend.log`, which would fill a narrow screen by itself. */
function recordHeadIn(line: string): { range: Range; standIn: string }[] {
  const match = recordHead.exec(line);
  const { time = "", level } = match?.groups ?? {};
  return match ? [{ range: [0, match[0].length], standIn: level === "INFO" ? time : `${time} ${level}` }] : [];
}
