import type { ReactNode } from "react";
import { joinLines, type StyledLine, span, spread } from "../../text/styled.ts";
import { truncate } from "../../text/width.ts";
import { bodyRows, innerColumns, isCramped, isRoomy } from "../layout.ts";
import { freshness } from "../sections/chrome.ts";
import { footer, type Hints, typedLine } from "../sections/footer.ts";
import { chrootsInSight, type ListContent } from "../state/content.ts";
import type { View } from "../state/navigation.ts";
import { Frame } from "./Frame.tsx";
import { Lines } from "./Line.tsx";
import { List, type ListProps } from "./List.tsx";

interface ListFrameProps<Item> extends Pick<ListProps<Item>, "listing" | "renderItem" | "describeRest" | "empty"> {
  readonly view: View;
  readonly content: ListContent;
  readonly header: StyledLine;
  /** Told above the list, in at most a third of its room. */
  readonly notes: readonly StyledLine[];
  readonly headings?: ReactNode;
  /** About the selected item, below the list. */
  readonly details?: readonly StyledLine[];
  readonly hints: Hints;
}

/** What every page with a list has: its notes, the list, and a footer that takes and shows the filter. */
export function ListFrame<Item>(props: ListFrameProps<Item>): ReactNode {
  const { view, content, header, notes, headings, details = [], hints, empty, ...list } = props;
  const { size } = view;
  const columns = innerColumns(size);
  const gap = isRoomy(size) ? [[]] : [];
  const shownNotes = notes.slice(0, Math.max(1, Math.floor(bodyRows(size) / 3)));
  return (
    <Frame size={size} header={header} footer={footerOf(view, content, hints)}>
      <Lines lines={[...gap, ...shownNotes]} columns={columns} />
      {headings}
      <List
        {...list}
        columns={size.columns}
        rows={view.listRows}
        onResize={view.setListRows}
        empty={content.listing.total > 0 ? "Nothing matches; esc shows all." : empty}
      />
      {details.length > 0 && !isCramped(size) && <Lines lines={[...gap, ...details]} columns={columns} />}
    </Frame>
  );
}

function footerOf({ size, snapshot, stack, listRows }: View, content: ListContent, hints: Hints): StyledLine {
  const columns = innerColumns(size);
  const { filter, showsOnlyFailures, listing } = content;
  const share = span(`${listing.items.length} of ${listing.total}`, "active");
  if (stack.prompt?.kind === "filter")
    return spread(typedLine(filter, columns - share.text.length - 2), [share], columns);

  const filters = [filter && `/${truncate(filter, Math.floor(columns / 4))}`, showsOnlyFailures && "failures"];
  const marks = filters.flatMap((text) => (text ? [[span(text, "active")]] : []));
  // Only a project can have so many chroots that those out of sight are not worth a look.
  const isWhole = content.kind === "chroots" && snapshot.projects.length === 0;
  const status =
    marks.length > 0
      ? joinLines([...marks, [share]], span(" · ", "dim"))
      : freshness(isWhole ? content.bundles.flat() : chrootsInSight(content, listRows), snapshot);
  const canGoBack = marks.length > 0 || stack.below.length > 0;
  return footer([...hints, canGoBack && "back", "help", "quit"], status, stack.prompt, columns);
}
