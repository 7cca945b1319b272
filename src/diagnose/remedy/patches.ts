import type { Remedy } from "../../model/remedy.ts";
import { subjectOf } from "../explain/message.ts";
import { linesAbove, linesBelow, takeWhile } from "../sighting.ts";
import { isWrapperLine } from "../signatures/noise.ts";
import { byHand, type FailureFacts } from "./advice.ts";

/** A patch can go only if all of it is in the sources, and `patch` reports on each of its files by itself. */
export function remedyForAppliedPatch({ sighting }: FailureFacts): Remedy | null {
  const file = subjectOf(sighting);
  if (file === undefined) return null;
  const isOwn = ({ text }: { readonly text: string }): boolean => !isWrapperLine(text);
  const below = takeWhile(linesBelow(sighting), isOwn);
  const lines = [...takeWhile(linesAbove(sighting), isOwn), sighting.line, ...below];
  const count = (pattern: RegExp): number => lines.filter(({ text }) => pattern.test(text)).length;
  const isWhole =
    below.length < linesBelow(sighting).length &&
    count(/ FAILED|succeeded at|find file to patch/) === 0 &&
    count(/^patching file /) <= count(/previously applied|which already exists/);
  return isWhole
    ? { kind: "drop-patch", file }
    : byHand(`The sources already hold a part of ${file}. Rebase it, without that part.`);
}
