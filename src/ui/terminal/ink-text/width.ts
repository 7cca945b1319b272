import { stripEscapes } from "../../../text/sanitize.ts";
import { widthOf } from "../../../text/width.ts";

/** Bundled in place of `string-width`, so that Ink measures as the layout and the terminal do. */
export default function stringWidth(text: string): number {
  return widthOf(stripEscapes(text));
}
