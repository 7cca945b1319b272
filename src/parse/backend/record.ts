export interface RecordStart {
  /** Unix milliseconds. The log gives no zone, and Copr's servers run on UTC. */
  readonly at: number;
  readonly level: string;
  readonly text: string;
}

/** A literal part of every record's first line. */
export const recordNeedle = "][PID:";

const header = /^\s*\[(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d),(\d{3})\]\[ *([A-Z]+)\]\[PID:\d+\] ?/;

/** Parses the first line of a `backend.log` record. Returns `null` for a line that continues the record above it. */
export function parseRecordStart(line: string): RecordStart | null {
  const match = header.exec(line);
  if (!match) return null;
  const [whole, date, time, milliseconds, level = ""] = match;
  const at = Date.parse(`${date}T${time}.${milliseconds}Z`);
  return Number.isNaN(at) ? null : { at, level, text: line.slice(whole.length) };
}
