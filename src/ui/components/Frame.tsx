import { isDeepStrictEqual } from "node:util";
import { Box } from "ink";
import { memo, type ReactNode } from "react";
import type { StyledLine } from "../../text/styled.ts";
import { bodyRows, innerColumns } from "../layout.ts";
import type { Size } from "../terminal/terminal.ts";
import { KeyLine } from "./KeyLine.tsx";
import { Lines } from "./Line.tsx";

interface Edges {
  readonly size: Size;
  readonly header: StyledLine;
  readonly footer: StyledLine;
}

/** Fills the terminal: a header, a footer, and a body that never pushes either away. */
export function Frame({ size, header, footer, children }: Edges & { readonly children: ReactNode }): ReactNode {
  return (
    <Box flexDirection="column" width={size.columns} height={size.rows}>
      <Lines lines={[header]} columns={innerColumns(size)} margin={1} />
      <Box flexDirection="column" flexBasis={0} flexGrow={1} overflowY="hidden">
        {children}
      </Box>
      <KeyLine line={footer} columns={innerColumns(size)} margin={1} />
    </Box>
  );
}

interface TextFrameProps extends Edges {
  readonly body: readonly StyledLine[];
  /** The body brings its own left margin and uses every column. */
  readonly isFullWidth?: boolean;
}

/** A frame around lines of text. Unchanged, it is not drawn again. */
export const TextFrame = memo(function TextFrame({ body, isFullWidth = false, ...edges }: TextFrameProps): ReactNode {
  const { size } = edges;
  const columns = isFullWidth ? size.columns : innerColumns(size);
  return (
    <Frame {...edges}>
      <Lines lines={body.slice(0, bodyRows(size))} columns={columns} margin={isFullWidth ? 0 : 1} />
    </Frame>
  );
}, isDeepStrictEqual);
