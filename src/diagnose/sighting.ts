import { isBlank, type LogLine } from "../text/log-line.ts";
import type { Signature } from "./signatures/signature.ts";
import { matches } from "./signatures/table.ts";

/** A line that a signature fits, with the lines around it. */
export interface Sighting {
  /** The signature is `null` for a line that no signature fits, such as one blamed only for being the last. */
  readonly signature: Signature | null;
  readonly line: LogLine;
  /** The line that the signature matched, where that is only a heading which introduces `line`. */
  readonly heading?: LogLine;
  /** Consecutive lines of the log that include `line`. */
  readonly surroundings: readonly LogLine[];
}

/** The lines below the sighted one, without the blank ones. */
export function linesBelow({ line, surroundings }: Sighting): LogLine[] {
  return surroundings.filter((other) => other.number > line.number && !isBlank(other));
}

/** The lines above the sighted one, nearest first and without the blank ones. */
export function linesAbove({ line, surroundings }: Sighting): LogLine[] {
  return surroundings.filter((other) => other.number < line.number && !isBlank(other)).reverse();
}

/** Whether the line after a sighting matches its signature's `next`, if any. This is false until that line is read. */
export function isSound(sighting: Sighting): boolean {
  const next = sighting.signature?.next;
  if (next === undefined) return true;
  const following = sighting.surroundings.find((other) => other.number > sighting.line.number && !isBlank(other));
  return matches(next, following?.text ?? "");
}

/** Moves from a heading to the line that it introduces; `null` if its signature expects one and there is none. */
export function pinpoint(sighting: Sighting): Sighting | null {
  const patterns = sighting.signature?.cause;
  if (patterns === undefined) return sighting;
  const lines = [sighting.line, ...linesBelow(sighting)];
  for (const pattern of patterns) {
    const line = lines.find(({ text }) => matches(pattern, text));
    if (line !== undefined) return { ...sighting, line, heading: sighting.line };
  }
  return null;
}

/** Takes the items before the first one for which `holds` is false. */
export function takeWhile<Item>(items: readonly Item[], holds: (item: Item) => boolean): Item[] {
  const end = items.findIndex((item) => !holds(item));
  return items.slice(0, end < 0 ? items.length : end);
}
