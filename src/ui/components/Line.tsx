import { isDeepStrictEqual } from "node:util";
import { Box, Text, type TextProps } from "ink";
import { createContext, memo, type ReactNode, useContext } from "react";
import { fitLine, type StyledLine, type Tone } from "../../text/styled.ts";

/** Off under `NO_COLOR`, which leaves bold, dim and inverse. */
export const ColourContext = createContext(true);

// The terminal's own palette, and no yellow, so that a light background reads as well as a dark one.
const styles: Readonly<Record<Tone, TextProps>> = {
  good: { color: "green" },
  bad: { color: "red" },
  warn: { color: "magenta" },
  active: { color: "cyan" },
  dim: { dimColor: true },
  strong: { bold: true },
  marked: { inverse: true },
};

interface LineProps {
  readonly line: StyledLine;
  readonly columns: number;
}

/** One row high and `columns` wide, however long the text. It is cut beforehand, as Ink is slow at that. */
export const Line = memo(function Line({ line, columns }: LineProps): ReactNode {
  const hasColour = useContext(ColourContext);
  return (
    <Box width={columns} height={1} flexShrink={0}>
      <Text wrap="truncate-end">
        {fitLine(line, columns).map(({ text, tone }, index) => (
          <Text key={index} {...(tone && styles[tone])} {...(hasColour ? {} : { color: undefined })}>
            {text}
          </Text>
        ))}
      </Text>
    </Box>
  );
}, isDeepStrictEqual);

interface LinesProps {
  readonly lines: readonly StyledLine[];
  readonly columns: number;
  readonly margin?: number;
}

export const Lines = memo(function Lines({ lines, columns, margin = 1 }: LinesProps): ReactNode {
  return (
    <Box flexDirection="column" flexShrink={0} marginLeft={margin}>
      {lines.map((line, row) => (
        <Line key={row} line={line} columns={columns} />
      ))}
    </Box>
  );
}, isDeepStrictEqual);
