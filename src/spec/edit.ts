import type { SpecLine } from "./parse.ts";

/** A line of the spec, and the lines that take its place. */
export interface Edit {
  readonly line: SpecLine;
  /** The line's new text. `null` removes the line, and leaving this out keeps it. */
  readonly text?: string | null;
  readonly added?: readonly string[];
}

/** Why a remedy gives no patch for this spec. The message completes "No patch: …". */
export class NoPatch extends Error {
  /** Advice that replaces the usual one, where the spec shows that the usual one would be wrong. */
  readonly advice: string | undefined;

  constructor(reason: string, advice?: string) {
    super(reason);
    this.advice = advice;
  }
}

/**
 * Applies edits to a spec's text. A new line gets the line ending of the one that it follows, since a spec can have
 * CRLF in one part and not in another.
 */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const written = new Set<string>();
  // Each added line is written once, since several edits may ask for the directory that their files share.
  const isNew = (line: string): boolean => !written.has(line) && Boolean(written.add(line));
  return text
    .split("\n")
    .flatMap((raw, index) => {
      const own = edits.filter(({ line }) => line.index === index);
      const ending = raw.endsWith("\r") ? "\r" : "";
      const replaced = own.findLast((edit) => edit.text !== undefined)?.text;
      const kept = replaced === undefined ? [raw] : replaced === null ? [] : [replaced + ending];
      return [...kept, ...own.flatMap(({ added = [] }) => added.filter(isNew).map((line) => line + ending))];
    })
    .join("\n");
}
