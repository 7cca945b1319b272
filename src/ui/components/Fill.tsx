import { Box, type DOMElement } from "ink";
import { type ReactNode, useRef, useState } from "react";
import { useHeight } from "../hooks/use-height.ts";

/** Takes the height that its siblings leave, and tells its children how many rows that is. */
export function Fill({ children }: { readonly children: (rows: number) => ReactNode }): ReactNode {
  const box = useRef<DOMElement>(null);
  const [rows, setRows] = useState(0);
  useHeight(box, rows, setRows);
  return (
    <Box ref={box} flexDirection="column" flexBasis={0} flexGrow={1}>
      {rows > 0 && children(rows)}
    </Box>
  );
}
