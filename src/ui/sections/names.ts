import { truncate, widthOf } from "../../text/width.ts";

/** `ant, jsoup +59`: as many names as fit, and at least the start of one. */
export function namesIn(packages: readonly string[], columns: number): string {
  const restAfter = (count: number): string => (count < packages.length ? ` +${packages.length - count}` : "");
  const listOf = (count: number): string => packages.slice(0, count).join(", ");
  let count = 1;
  while (count < packages.length && widthOf(listOf(count + 1) + restAfter(count + 1)) <= columns) count++;
  return truncate(listOf(count), columns - restAfter(count).length) + restAfter(count);
}
