import { stepOf } from "../../report/wording.ts";
import { joinLines, type StyledLine, span, spread } from "../../text/styled.ts";
import { truncate } from "../../text/width.ts";
import { innerColumns, isRoomy } from "../layout.ts";
import type { ListContent } from "../state/content.ts";
import type { View } from "../state/navigation.ts";
import { chrootsInSight, focusOf } from "../state/page-kinds.ts";
import { freshness } from "./chrome.ts";
import { timeOf } from "./chroot-rows.ts";
import { footer, type Hints, typedLine } from "./footer.ts";

/**
 * A list's footer shows the filter while it is typed. Otherwise it shows the hints, beside the filters that are on or
 * else the age of the data.
 */
export function listFooter(view: View, content: ListContent, hints: Hints): StyledLine {
  const { size, snapshot, stack, closesInSeconds } = view;
  const columns = innerColumns(size);
  const { filter, only, listing } = content;
  const share = span(`${listing.items.length} of ${listing.total}`, "active");
  if (stack.prompt?.kind === "filter") {
    return spread(typedLine(filter, columns - share.text.length - 2), [share], columns);
  }

  const filters = [filter && `/${truncate(filter, Math.floor(columns / 4))}`, only];
  const marks = filters.flatMap((text) => (text ? [[span(text, "active")]] : []));
  // The age of the data covers all chroots, except in a project, which can have so many that only those in sight count.
  const coversAllChroots = content.kind === "chroots" && snapshot.projects.length === 0;
  const status =
    marks.length > 0 && closesInSeconds === null
      ? joinLines([...marks, [share]], span(" · ", "dim"))
      : freshness(coversAllChroots ? content.bundles.flat() : chrootsInSight(content), snapshot, closesInSeconds);
  // A narrow grid has no room for notes, so the selected row's step and time stand here.
  const running = content.kind === "grid" && !isRoomy(size) ? focusOf(content)?.chroot : undefined;
  const figures = running?.state === "running" ? [span(`${stepOf(running)} `, "active"), timeOf(running)] : null;
  const canGoBack = marks.length > 0 || stack.below.length > 0;
  return footer([canGoBack && "back", ...hints, "help", "quit"], figures ?? status, stack.prompt, columns);
}
