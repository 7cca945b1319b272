import { Box } from "ink";
import type { ReactNode } from "react";
import { type StyledLine, span } from "../../text/styled.ts";
import { bodyRows, innerColumns, isRoomy, isWide } from "../layout.ts";
import type { Hints } from "../sections/footer.ts";
import { listFooter } from "../sections/list-footer.ts";
import type { Preview } from "../sections/preview.ts";
import type { ListContent } from "../state/content.ts";
import type { View } from "../state/navigation.ts";
import type { Size } from "../terminal/terminal.ts";
import { Frame } from "./Frame.tsx";
import { Lines } from "./Line.tsx";
import { List, type ListProps } from "./List.tsx";
import { type Border, columnsInside, Pane } from "./Pane.tsx";
import { Sections } from "./Sections.tsx";

const listShare = 0.5;
const leastRowsBelow = 8;

interface ListFrameProps<Item>
  extends Pick<ListProps<Item>, "listing" | "renderItem" | "describeRest" | "noun" | "empty"> {
  readonly view: View;
  readonly content: ListContent;
  readonly header: StyledLine;
  /** Lines to show above the list. They get at most a third of the body's rows. */
  readonly notes: readonly StyledLine[];
  readonly title: StyledLine;
  readonly headings?: ReactNode;
  readonly headingRows?: number;
  /** Finds the name of the grid's chroot at a column of the screen, for a click. */
  readonly columnAt?: (column: number) => string | undefined;
  /**
   * The preview of the selected item, or `null` while nothing is selected. If this prop is omitted, the list has the
   * screen to itself.
   */
  readonly preview?: Preview | null;
  /** Content for the rows that a short list leaves free when its preview is beside it. */
  readonly below?: ReactNode;
  readonly hints: Hints;
}

/** The width of a row in a list that has a preview, from the cursor to the right margin. */
export function listColumnsOf(size: Size): number {
  return isWide(size) ? columnsInside("box", Math.round(size.columns * listShare)) : size.columns;
}

/**
 * The frame of every page with a list: the notes, the list, the preview, and a footer that edits and shows the filter.
 */
export function ListFrame<Item>(props: ListFrameProps<Item>): ReactNode {
  const {
    view,
    content,
    header,
    notes,
    title,
    headings,
    headingRows = 0,
    columnAt,
    preview,
    below,
    hints,
    ...list
  } = props;
  const { size } = view;
  const { items, selected, total } = content.listing;
  const isPreviewBeside = isWide(size) && preview !== undefined;
  const border: Border = isPreviewBeside ? "box" : isRoomy(size) ? "rule" : "none";
  const columns = isPreviewBeside ? Math.round(size.columns * listShare) : size.columns;
  const shownNotes = notes.slice(0, Math.max(1, Math.floor(bodyRows(size) / 3)));
  // Above the preview, a list asks for the rows that it has without its filter, so that typing moves nothing.
  const wantedRows = Math.max(1, total) + headingRows + Number(border === "rule");
  const spareRows = bodyRows(size) - shownNotes.length - wantedRows;
  const hasPreview = preview !== undefined && total > 0 && (isRoomy(size) || spareRows >= 2);
  const hasBelow = isPreviewBeside && Boolean(below) && spareRows >= leastRowsBelow;
  return (
    <Frame size={size} header={header} footer={listFooter(view, content, hints)}>
      <Lines lines={shownNotes} columns={innerColumns(size)} margin={1} />
      <Box flexDirection={isPreviewBeside ? "row" : "column"} flexBasis={0} flexGrow={1}>
        <Pane
          border={border}
          title={title}
          note={items.length > 1 ? [span(`${selected + 1}/${items.length}`, "dim")] : []}
          columns={columns}
          flexBasis={isPreviewBeside ? undefined : Math.min(wantedRows, size.rows)}
          flexGrow={isPreviewBeside || hasPreview ? 0 : 1}
        >
          {headings}
          <Box
            flexDirection="column"
            flexBasis={hasBelow ? wantedRows : 0}
            flexGrow={hasBelow ? 0 : 1}
            flexShrink={Number(!hasBelow)}
          >
            <List
              {...list}
              columns={columnsInside(border, columns)}
              rows={view.listRows}
              onResize={view.setListRows}
              onClick={(index, column) => view.pick(index, columnAt?.(column))}
              empty={total > 0 ? "Nothing matches; esc shows all." : list.empty}
            />
          </Box>
          {hasBelow && below}
        </Pane>
        {isPreviewBeside && <PreviewPane preview={preview} border="box" columns={size.columns - columns} />}
        {!isPreviewBeside && hasPreview && (
          <PreviewPane preview={preview} border="rule" columns={columns} leastRows={leastPreviewRows(size)} />
        )}
      </Box>
    </Frame>
  );
}

function leastPreviewRows(size: Size): number {
  return isRoomy(size) ? Math.floor(bodyRows(size) / 3) : 0;
}

interface PreviewPaneProps {
  readonly preview: Preview | null;
  readonly border: Border;
  readonly columns: number;
  readonly leastRows?: number;
}

function PreviewPane({ preview, border, columns, leastRows = 0 }: PreviewPaneProps): ReactNode {
  const inside = columnsInside(border, columns) - 2;
  const flex = border === "box" ? {} : { flexBasis: leastRows, flexGrow: 1, flexShrink: 0 };
  return (
    <Pane border={border} title={preview?.title ?? []} columns={columns} {...flex}>
      <Sections columns={inside} sections={(rows) => preview?.sections(inside, rows) ?? []} />
    </Pane>
  );
}
