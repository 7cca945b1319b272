import { Box } from "ink";
import type { ReactNode } from "react";
import type { StyledLine } from "../../text/styled.ts";
import { innerColumns } from "../layout.ts";
import type { Size } from "../terminal/terminal.ts";
import { KeyLine } from "./KeyLine.tsx";
import { Lines } from "./Line.tsx";

interface FrameProps {
  readonly size: Size;
  readonly header: StyledLine;
  readonly footer: StyledLine;
  readonly children: ReactNode;
}

/** Fills the terminal: a header, a footer, and a body that never pushes either away. */
export function Frame({ size, header, footer, children }: FrameProps): ReactNode {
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
