import { detach, stripEscapes } from "../../../text/sanitize.ts";
import { widest } from "../../../text/width.ts";

/** The cache holds several full screens of text, as each frame measures nearly everything that the last one did. */
const mostRemembered = 2000;
const widths = new Map<string, number>();

/** The bundle uses this function in place of `widest-line`, so that Ink measures as the layout and the terminal do. */
export default function widestLine(text: string): number {
  const known = widths.get(text);
  if (known !== undefined) return known;
  if (widths.size >= mostRemembered) widths.clear();
  const width = widest(stripEscapes(text).split("\n"));
  widths.set(detach(text), width);
  return width;
}
