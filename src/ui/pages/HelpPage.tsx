import { Box } from "ink";
import type { ReactNode } from "react";
import { span, spread } from "../../text/styled.ts";
import { Frame } from "../components/Frame.tsx";
import { Lines } from "../components/Line.tsx";
import { helpColumns, helpColumnWidth, helpRows } from "../help.ts";
import { bodyRows, innerColumns, isWide } from "../layout.ts";
import { footer } from "../sections/footer.ts";
import type { Size } from "../terminal/terminal.ts";

interface HelpPageProps {
  readonly size: Size;
  readonly top: number;
  readonly isAboutLog: boolean;
}

/** Lists every key by group. The page scrolls where the keys do not all fit. */
export function HelpPage({ size, top, isAboutLog }: HelpPageProps): ReactNode {
  const [rows, columns] = [bodyRows(size), innerColumns(size)];
  const hidden = Math.max(0, helpRows(size) - rows);
  const first = Math.min(top, hidden);
  const more = first < hidden ? [span(`↓ ${hidden - first} more`, "active")] : [];
  return (
    <Frame
      size={size}
      header={spread([span("Keys", "strong")], [span("^ is Ctrl", "dim")], columns)}
      footer={footer(["back", "quit"], more, null, columns)}
    >
      <Box marginLeft={1} marginTop={Number(helpRows(size) < rows)} columnGap={isWide(size) ? 8 : 2} flexShrink={0}>
        {helpColumns(size, isAboutLog).map((lines, index) => (
          <Lines key={index} lines={lines.slice(first, first + rows)} columns={Math.min(columns, helpColumnWidth)} />
        ))}
      </Box>
    </Frame>
  );
}
