import { Box, Text, type TextProps, Transform } from "ink";
import { createContext, memo, type ReactNode, useContext } from "react";
import { hyperlink } from "../../report/escapes.ts";
import { fitLine, isSameLine, type Span, type StyledLine, type Tone } from "../../text/styled.ts";

/** Whether colours are drawn. `NO_COLOR` turns them off, but leaves bold, dim and inverse. */
export const ColourContext = createContext(true);

// Tones use the terminal's own palette and avoid yellow, so that a light background reads as well as a dark one.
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

function isUnchanged(one: LineProps, other: LineProps): boolean {
  return one.columns === other.columns && isSameLine(one.line, other.line);
}

/** Draws one row of text. The text is cut to `columns` beforehand, as Ink is slow at cutting. */
const LineText = memo(function LineText({ line, columns }: LineProps): ReactNode {
  const hasColour = useContext(ColourContext);
  const spans = fitLine(line, columns).filter(({ text }) => text !== "");
  // An empty `<Text>` has no height.
  return <Text>{spans.length > 0 ? spans.map((part, index) => draw(part, index, hasColour)) : " "}</Text>;
}, isUnchanged);

function draw({ text, tone, link }: Span, key: number, hasColour: boolean): ReactNode {
  const style = tone && (hasColour || !styles[tone].color) ? styles[tone] : null;
  const styled = style ? (
    <Text key={key} {...style}>
      {text}
    </Text>
  ) : (
    text
  );
  return link ? (
    <Transform key={key} transform={(drawn) => hyperlink(drawn, link)}>
      {styled}
    </Transform>
  ) : (
    styled
  );
}

/** A cell that is `columns` wide, however long its text. */
export const Line = memo(function Line({ line, columns }: LineProps): ReactNode {
  return (
    <Box width={columns} flexShrink={0}>
      <LineText line={line} columns={columns} />
    </Box>
  );
}, isUnchanged);

interface LinesProps {
  readonly lines: readonly StyledLine[];
  readonly columns: number;
  readonly margin?: number;
}

export const Lines = memo(
  function Lines({ lines, columns, margin = 0 }: LinesProps): ReactNode {
    return (
      <Box flexDirection="column" flexShrink={0} width={columns} marginLeft={margin}>
        {lines.map((line, row) => (
          <LineText key={row} line={line} columns={columns} />
        ))}
      </Box>
    );
  },
  ({ lines, columns, margin }, next) =>
    columns === next.columns &&
    margin === next.margin &&
    lines.length === next.lines.length &&
    lines.every((line, row) => isSameLine(line, next.lines[row] ?? [])),
);
