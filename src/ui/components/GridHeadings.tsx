import { Box } from "ink";
import { memo, type ReactNode } from "react";
import { firstFitting, flow, type StyledLine, span } from "../../text/styled.ts";
import { padEnd } from "../../text/width.ts";
import { rowStartColumns } from "../sections/chroot-rows.ts";
import type { GridLayout } from "../sections/grid-layout.ts";
import { Lines } from "./Line.tsx";

interface GridHeadingsProps {
  readonly layout: GridLayout;
  readonly column: string | null;
  /** Whether the headings have only one row, which then shows the releases. */
  readonly isCramped: boolean;
}

/**
 * The grid's headings: the releases above their architectures. The corner counts the chroots that are scrolled off, or
 * else explains the architectures' letters.
 */
export const GridHeadings = memo(function GridHeadings({ layout, column, isCramped }: GridHeadingsProps): ReactNode {
  const { nameColumns, placed, cellColumns } = layout;
  const releases = placed.reduce(
    (text, { release, opensRelease }, index) =>
      opensRelease
        ? padEnd(
            text,
            placed.slice(0, index).reduce((sum, { width }) => sum + width, 0),
          ) + release
        : text,
    "",
  );
  const architectures = placed.flatMap(
    ({ name, label, width }): StyledLine => [
      span(label, name === column ? "marked" : "dim"),
      span(padEnd(label, width).slice(label.length)),
    ],
  );
  const rows = isCramped ? 1 : 2;
  const cornerColumns = nameColumns + rowStartColumns - 2;
  const selected = placed.find(({ name }) => name === column);
  const corner =
    isCramped && selected
      ? [[span(`${selected.release} ${selected.arch}`, "strong")]]
      : cornerOf(layout, cornerColumns, rows);
  return (
    <Box flexShrink={0} columnGap={1}>
      <Box width={cornerColumns + 1} flexShrink={0}>
        <Lines lines={corner} columns={cornerColumns} margin={1} />
      </Box>
      <Lines lines={[[span(releases)], architectures.slice(0, -1)].slice(0, rows)} columns={cellColumns} />
    </Box>
  );
});

function cornerOf({ placed, usesLetters, before, after }: GridLayout, columns: number, rows: number): StyledLine[] {
  const hidden = (word: string): StyledLine => {
    const sides = [before > 0 && `← ${before}${word}`, after > 0 && `${after}${word} →`];
    return [span(sides.filter(Boolean).join("  "), "active")];
  };
  if (before + after > 0) return [firstFitting(columns, hidden(" more"), hidden(""))];
  if (!usesLetters || rows < 2) return [];
  const meanings = [...new Set(placed.map(({ letter, arch }) => `${letter}=${arch}`))];
  const legend = flow(
    meanings.map((text) => [span(text, "dim")]),
    span(" "),
    columns,
  );
  return legend.length <= rows ? legend : [];
}
