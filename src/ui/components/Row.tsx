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

interface RowProps {
  readonly line: StyledLine;
  readonly columns: number;
}

/** Exactly one row of the screen, however long the line. */
export const Row = memo(function Row({ line, columns }: RowProps): ReactNode {
  const hasColour = useContext(ColourContext);
  return (
    <Box height={1} flexShrink={0}>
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
