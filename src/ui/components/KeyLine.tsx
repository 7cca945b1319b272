import { Box } from "ink";
import { createContext, type ReactNode, useContext } from "react";
import { fitLine, type StyledLine, spanAt } from "../../text/styled.ts";
import { useClick } from "../hooks/use-click.ts";
import { Line } from "./Line.tsx";

export const PressContext = createContext((_key: string): void => {});

interface KeyLineProps {
  readonly line: StyledLine;
  readonly columns: number;
  readonly margin?: number;
}

/** A line in which a click on a hint presses its key. */
export function KeyLine({ line, columns, margin = 0 }: KeyLineProps): ReactNode {
  const press = useContext(PressContext);
  const box = useClick(({ column }) => {
    const key = spanAt(fitLine(line, columns), column)?.key;
    if (key) press(key);
  });
  return (
    <Box ref={box} flexShrink={0} marginLeft={margin}>
      <Line line={line} columns={columns} />
    </Box>
  );
}
