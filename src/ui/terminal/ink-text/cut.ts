import { stripEscapes } from "../../../text/sanitize.ts";
import { truncate } from "../../../text/width.ts";

/**
 * The bundle uses this function in place of Ink's wrapping, whose Unicode tables are slow to load. `Line` cuts text to
 * its width, so Ink meets too wide a text only between a resize and the next render. That text is then cut, and loses
 * its styles.
 */
export default function cut(text: string, columns: number): string {
  return truncate(stripEscapes(text), columns);
}
