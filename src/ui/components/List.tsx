import { Box } from "ink";
import { Fragment, type ReactNode } from "react";
import { span } from "../../text/styled.ts";
import { plural } from "../../text/words.ts";
import { useClick } from "../hooks/use-click.ts";
import { useHeight } from "../hooks/use-height.ts";
import type { Listing } from "../state/content.ts";
import { Lines } from "./Line.tsx";

export interface ListProps<Item> {
  readonly listing: Listing<Item>;
  readonly columns: number;
  /** The height that the list had at the last layout. */
  readonly rows: number;
  readonly onResize: (rows: number) => void;
  readonly onClick: (index: number, column: number) => void;
  /** Draws one item, which must be exactly one row high. */
  readonly renderItem: (item: Item, isSelected: boolean) => ReactNode;
  /** Describes, in a few words, the items that are out of sight. */
  readonly describeRest?: (shown: readonly Item[]) => string;
  /** The word for an item, such as "chroot", used in the count of the items out of sight. */
  readonly noun: string;
  /** The text to show when the list has no items. */
  readonly empty: string;
}

/** Takes the height that its siblings leave, and renders only the items that fit in it. */
export function List<Item>(props: ListProps<Item>): ReactNode {
  const { listing, columns, rows, onResize, onClick, renderItem, describeRest, noun, empty } = props;
  const { items, selected, first, count } = listing;
  const box = useClick(({ row, column }) => {
    if (row < count) onClick(first + row, column);
  });
  useHeight(box, rows, onResize);

  const shown = items.slice(first, first + count);
  const rest = items.length - count;
  const more =
    rest > 0 && count < rows && [`… ${plural(rest, `more ${noun}`)}`, describeRest?.(shown)].filter(Boolean).join(": ");
  const last = items.length === 0 ? empty : more;
  // React keys repeat in a cycle, so that scrolling draws one row, and turning a page reuses every row's layout nodes.
  return (
    <Box ref={box} flexDirection="column" flexBasis={0} flexGrow={1} minHeight={1}>
      {shown.map((item, index) => (
        <Fragment key={(first + index) % count}>{renderItem(item, first + index === selected)}</Fragment>
      ))}
      {last && <Lines lines={[[span(last, "dim")]]} columns={columns - 2} margin={1} />}
    </Box>
  );
}
