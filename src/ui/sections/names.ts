import { truncate, widthOf } from "../../text/width.ts";

/** Lists as many names as fit and counts the rest, as in `ant, jsoup +59`. At least the start of one name is shown. */
export function namesIn(packages: readonly string[], columns: number): string {
  const restAfter = (count: number): string => (count < packages.length ? ` +${packages.length - count}` : "");
  const listOf = (count: number): string => packages.slice(0, count).join(", ");
  let count = 1;
  while (count < packages.length && widthOf(listOf(count + 1) + restAfter(count + 1)) <= columns) count++;
  return truncate(listOf(count), columns - restAfter(count).length) + restAfter(count);
}
