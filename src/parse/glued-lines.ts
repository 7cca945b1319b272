import { type LogLine, toLogLine } from "../text/log-line.ts";

/**
 * The first lines of the logs of the backend, the driver, mock and rpmbuild. Each holds a needle of a marker or of a
 * backend record, so the scanner never skips it.
 */
const firstLines = [
  /\[\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d{3}\]\[ *INFO\]\[PID:\d+\] Marking build as starting$/,
  /Warning: Permanently added '[\da-f.:]+' \(\w+\) to the list of known hosts\.$/,
  /Mock Version: \d[\w.]*$/,
  /INFO: mock\.py version \d\S* starting /,
  /Building target platforms: \S+$/,
  /Executing\(%?(?:mkbuilddir|prep)\): /,
];
const anyStart = new RegExp(firstLines.map(({ source }) => source).join("|"));
const gluedStart = new RegExp(`(?<=[^\\s'"])(?:${anyStart.source})`);

/** Matches a line that can open a log, anywhere in a block of text and after any prefix. */
export const openingLine = new RegExp(
  `${anyStart.source}|You can reproduce this build on your computer|Wrote: /\\S+\\.src\\.rpm$|Installing \\S+\\.src\\.rpm$`.replaceAll(
    "$",
    "\\r?$",
  ),
  "m",
);

/**
 * Splits a line that ends one log and starts the next. Both parts keep the line's number.
 * Saved logs often lack their last newline, so `cat` glues the next log's first line on:
 *
 *   RPMResults finishedWarning: Permanently added '192.0.2.7' (ED25519) to the list of known hosts.
 */
export function unglue(line: LogLine): LogLine[] {
  // `gluedStart` looks behind, which keeps it from skipping ahead, so the quicker `anyStart` is tried first.
  const at = anyStart.test(line.shown) ? line.shown.search(gluedStart) : -1;
  if (at < 0) return [line];
  return [toLogLine(line.number, line.shown.slice(0, at)), toLogLine(line.number, line.shown.slice(at))];
}
