import { Box } from "ink";
import type { ReactNode } from "react";
import { lineWidth, span } from "../../../text/styled.ts";
import { wrapWords } from "../../../text/width.ts";
import { Line } from "../../components/Line.tsx";
import { innerColumns, isRoomy } from "../../layout.ts";
import { messageOf, type PlacedFinding } from "../../state/log/findings.ts";
import type { Size } from "../../terminal/terminal.ts";

interface FindingBarProps {
  readonly finding: PlacedFinding;
  readonly size: Size;
}

/** Keeps a finding's message in sight when the log is scrolled away from it. */
export function FindingBar({ finding, size }: FindingBarProps): ReactNode {
  const label = [span("✗ ", "bad"), span(`${finding.line} `, "dim")];
  const columns = innerColumns(size) - lineWidth(label);
  const maxRows = Math.max(1, Math.floor(size.rows / 10));
  const whole = wrapWords(finding.summary, columns);
  const rows = whole.length <= maxRows ? whole : wrapWords(messageOf(finding), columns);
  const shown = rows.length > maxRows ? [...rows.slice(0, maxRows - 1), rows.slice(maxRows - 1).join(" ")] : rows;
  return (
    <Box
      flexShrink={0}
      marginX={1}
      borderStyle={isRoomy(size) ? "single" : undefined}
      borderDimColor
      borderBottom={false}
      borderLeft={false}
      borderRight={false}
    >
      <Line line={label} columns={lineWidth(label)} />
      <Box flexDirection="column">
        {shown.map((text, row) => (
          <Line key={row} line={[span(text, "bad")]} columns={columns} />
        ))}
      </Box>
    </Box>
  );
}
