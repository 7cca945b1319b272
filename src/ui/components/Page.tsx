import { isDeepStrictEqual } from "node:util";
import { Box } from "ink";
import { memo, type ReactNode } from "react";
import type { StyledLine } from "../../text/styled.ts";
import { bodyRows, innerColumns } from "../layout.ts";
import type { Size } from "../terminal.ts";
import { Row } from "./Row.tsx";

interface PageProps {
  readonly size: Size;
  readonly header: StyledLine;
  readonly body: readonly StyledLine[];
  readonly footer: StyledLine;
  /** The body brings its own left margin and uses every column. */
  readonly isFullWidth?: boolean;
}

/** Fills the terminal: a header, a footer, and a body that never pushes either away. Unchanged, it costs no frame. */
export const Page = memo(function Page({ size, header, body, footer, isFullWidth = false }: PageProps): ReactNode {
  const columns = innerColumns(size);
  return (
    <Box flexDirection="column" width={size.columns} height={size.rows}>
      <Box paddingX={1}>
        <Row line={header} columns={columns} />
      </Box>
      <Box flexDirection="column" flexGrow={1} paddingX={isFullWidth ? 0 : 1}>
        {body.slice(0, bodyRows(size)).map((line, row) => (
          <Row key={row} line={line} columns={isFullWidth ? size.columns : columns} />
        ))}
      </Box>
      <Box paddingX={1}>
        <Row line={footer} columns={columns} />
      </Box>
    </Box>
  );
}, isDeepStrictEqual);
