import { isBlank, type LogLine } from "../text/log-line.ts";
import type { Signature } from "./signatures/signature.ts";
import { matches } from "./signatures/table.ts";

/** A line that a signature fits, with the lines around it. */
export interface Sighting {
  /** `null` for a line that is merely the last one. */
  readonly signature: Signature | null;
  readonly line: LogLine;
  /** The line that the signature fits, where that only introduces this one. */
  readonly heading?: LogLine;
  /** Consecutive, and `line` is among them. */
  readonly surroundings: readonly LogLine[];
}

/** Without the blank ones. */
export function linesBelow({ line, surroundings }: Sighting): LogLine[] {
  return surroundings.filter((other) => other.number > line.number && !isBlank(other));
}

/** Without the blank ones, the nearest first. */
export function linesAbove({ line, surroundings }: Sighting): LogLine[] {
  return surroundings.filter((other) => other.number < line.number && !isBlank(other)).reverse();
}

/** False while a signature still waits for its next line. */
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

/** The items up to the first for which `holds` is false. */
export function takeWhile<Item>(items: readonly Item[], holds: (item: Item) => boolean): Item[] {
  const end = items.findIndex((item) => !holds(item));
  return items.slice(0, end < 0 ? items.length : end);
}
