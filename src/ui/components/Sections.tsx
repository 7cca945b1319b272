import { Box } from "ink";
import type { ReactNode } from "react";
import { type Section, shareRows } from "../sections/section.ts";
import { Fill } from "./Fill.tsx";
import { Lines } from "./Line.tsx";

/** From this many rows on, sections are set apart by blank ones. */
const spaciousRows = 14;

interface SectionsProps {
  /**
   * Makes the sections for the pane's number of rows, so that a long list can leave some rows to the other sections.
   */
  readonly sections: (rows: number) => readonly Section[];
  readonly columns: number;
  /** Whether to start with a blank row where there is room, for a pane that has no rule above it. */
  readonly startsWithGap?: boolean;
}

/** Fills a pane with as much of each section as its rank earns it. Flexbox alone cannot say what to leave out. */
export function Sections({ sections, columns, startsWithGap = false }: SectionsProps): ReactNode {
  return (
    <Fill>
      {(rows) => {
        const hasGaps = rows >= spaciousRows;
        const topGap = Number(hasGaps && startsWithGap);
        return shareRows(sections(rows), rows - topGap, hasGaps).map(({ section, count, hasGap }, index) => (
          <Box
            key={`${section.name} ${index}`}
            flexShrink={0}
            marginLeft={1}
            marginTop={index === 0 ? topGap : Number(hasGap)}
          >
            <Lines lines={section.draw(count)} columns={columns} />
          </Box>
        ));
      }}
    </Fill>
  );
}
