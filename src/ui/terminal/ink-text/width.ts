import { stripEscapes } from "../../../text/sanitize.ts";
import { widest } from "../../../text/width.ts";

/** Bundled in place of `widest-line`, so that Ink measures as the layout and the terminal do. */
export default function widestLine(text: string): number {
  return widest(stripEscapes(text).split("\n"));
}
