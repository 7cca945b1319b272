import { Box, type BoxProps } from "ink";
import type { ReactNode } from "react";
import { type StyledLine, span } from "../../text/styled.ts";
import { rule } from "../sections/rule.ts";
import { KeyLine } from "./KeyLine.tsx";

/**
 * A pane has a `box` border when it stands beside another. A `rule` only sets it off from the pane above, and takes no
 * columns.
 */
export type Border = "box" | "rule" | "none";

interface PaneProps extends Pick<BoxProps, "flexGrow" | "flexShrink" | "flexBasis" | "minHeight"> {
  readonly border: Border;
  readonly title: StyledLine;
  /** Text for the right end of the title's row. */
  readonly note?: StyledLine;
  readonly columns: number;
  readonly children: ReactNode;
}

/** The width inside a pane's border, including a margin at either side. */
export function columnsInside(border: Border, columns: number): number {
  return border === "box" ? columns - 2 : columns;
}

export function Pane({ border, title, note = [], columns, children, ...flex }: PaneProps): ReactNode {
  const [left, right] = border === "box" ? ["╭", "╮"] : [" ", " "];
  return (
    <Box flexDirection="column" width={columns} overflowY="hidden" {...flex}>
      {border !== "none" && (
        <KeyLine line={[span(left, "dim"), ...rule(title, note, columns - 2), span(right, "dim")]} columns={columns} />
      )}
      {/* A box that is given a border later gets its top too, as Ink then looks only at the styles that changed. */}
      <Box
        key={border}
        flexDirection="column"
        flexBasis={0}
        flexGrow={1}
        borderStyle={border === "box" ? "round" : undefined}
        borderTop={false}
        borderDimColor
        overflowY="hidden"
      >
        {children}
      </Box>
    </Box>
  );
}
