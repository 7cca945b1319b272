import { type LogLine, toLogLine } from "../text/log-line.ts";

/** How the logs of the backend, the driver, mock and rpmbuild begin. Each holds a needle of a marker or of a record. */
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

/** A line by which a log can open, wherever it stands. */
export const openingLine = new RegExp(
  `${anyStart.source}|You can reproduce this build on your computer|Wrote: /\\S+\\.src\\.rpm$|Installing \\S+\\.src\\.rpm$`.replaceAll(
    "$",
    "\\r?$",
  ),
  "m",
);

/**
 * Saved logs often lack their last newline, so `cat` glues the next log's first line on. Both parts keep its number.
 *
 *   RPMResults finishedWarning: Permanently added '192.0.2.7' (ED25519) to the list of known hosts.
 */
export function unglue(line: LogLine): LogLine[] {
  // A pattern that looks behind cannot skip ahead, so it is asked second.
  const at = anyStart.test(line.shown) ? line.shown.search(gluedStart) : -1;
  if (at < 0) return [line];
  return [toLogLine(line.number, line.shown.slice(0, at)), toLogLine(line.number, line.shown.slice(at))];
}
