import { Box, type DOMElement, measureElement } from "ink";
import { Fragment, type ReactNode, useLayoutEffect, useRef } from "react";
import { span } from "../../text/styled.ts";
import { windowAround } from "../layout.ts";
import type { Listing } from "../state/content.ts";
import { Lines } from "./Line.tsx";

export interface ListProps<Item> {
  readonly listing: Listing<Item>;
  readonly columns: number;
  /** The height that it had at the last layout. */
  readonly rows: number;
  readonly onResize: (rows: number) => void;
  /** Must be one row high. */
  readonly renderItem: (item: Item, isSelected: boolean, shown: readonly Item[]) => ReactNode;
  /** A few words on the items that are not among those shown. */
  readonly describeRest?: (shown: readonly Item[]) => string;
  /** Stands in for a list without items. */
  readonly empty: string;
}

/** Takes the height that its siblings leave, and renders only the items that fit in it. */
export function List<Item>(props: ListProps<Item>): ReactNode {
  const { listing, columns, rows, onResize, renderItem, describeRest, empty } = props;
  const box = useRef<DOMElement>(null);
  useLayoutEffect(() => {
    const height = box.current ? Math.max(1, measureElement(box.current).height) : rows;
    if (height !== rows) onResize(height);
  });

  const { items, selected } = listing;
  const { first, count } = windowAround(selected, items.length, rows);
  const shown = items.slice(first, first + count);
  const rest = items.length - count;
  const more = rest > 0 && count < rows && [`… ${rest} more`, describeRest?.(shown)].filter(Boolean).join(": ");
  const last = items.length === 0 ? empty : more;
  // Rows are keyed by their place, so that turning a page reuses their layout nodes.
  return (
    <Box ref={box} flexDirection="column" flexBasis={0} flexGrow={1}>
      {shown.map((item, index) => (
        <Fragment key={index}>{renderItem(item, first + index === selected, shown)}</Fragment>
      ))}
      {last && <Lines lines={[[span(last, "dim")]]} columns={columns - 2} />}
    </Box>
  );
}
