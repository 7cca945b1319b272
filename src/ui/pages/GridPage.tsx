import { type ReactNode, useMemo } from "react";
import { nameOf } from "../../report/rows.ts";
import { symbolOf } from "../../report/wording.ts";
import { lineWidth, type StyledLine, span } from "../../text/styled.ts";
import { plural } from "../../text/words.ts";
import { GridHeadings } from "../components/GridHeadings.tsx";
import { GridRow, noteOf } from "../components/GridRow.tsx";
import { ListFrame } from "../components/ListFrame.tsx";
import { innerColumns, isCramped } from "../layout.ts";
import { describeCounts, headerWithTally, projectHeading } from "../sections/chrome.ts";
import { againstOf } from "../sections/comparison.ts";
import { layOutGrid } from "../sections/grid-layout.ts";
import { projectNotes, targetNotes } from "../sections/notes.ts";
import { countByState, withoutStates } from "../state/by-state.ts";
import { focusOf, type GridContent } from "../state/content.ts";
import type { View } from "../state/navigation.ts";
import type { TableRow } from "../state/table.ts";

/** Packages down, chroots across. */
export function GridPage({ view, content }: { readonly view: View; readonly content: GridContent }): ReactNode {
  const { size, snapshot } = view;
  const { table, listing, column } = content;
  const columns = innerColumns(size);
  const against = againstOf(snapshot);
  const layout = useMemo(
    () => layOutGrid(table.columns, table.nameColumns, column, size.columns),
    [table.columns, table.nameColumns, column, size.columns],
  );
  const counts = useMemo(() => countByState(listing.items, stateOf), [listing.items]);
  const details = [plural(table.rows.length, "package"), ...(against ? [`against ${against}`] : [])];
  const hasFailures = table.counts.some(({ state }) => state === "failed");
  return (
    <ListFrame
      view={view}
      content={content}
      header={headerWithTally((room) => projectHeading(snapshot, details, room), table.counts, columns)}
      notes={[...targetNotes(snapshot), ...projectNotes(snapshot, columns, true)]}
      headings={<GridHeadings layout={layout} column={column} isCramped={isCramped(size)} />}
      listing={listing}
      renderItem={(row, isSelected) => (
        <GridRow
          row={row}
          layout={layout}
          against={against}
          isSelected={isSelected}
          column={isSelected ? column : null}
        />
      )}
      describeRest={(shown) => describeCounts(withoutStates(counts, shown.map(stateOf)))}
      empty="The project has no packages yet."
      details={[selectionLine(content, against, columns)]}
      hints={["select", "log", hasFailures && "failures", "sideways", "filter", "open", hasFailures && "causes"]}
    />
  );
}

function stateOf({ state }: TableRow): TableRow["state"] {
  return state;
}

/** The chroot that the keys act on, by its whole name, and its note at full length. */
function selectionLine(content: GridContent, against: string | null, columns: number): StyledLine {
  const chroot = focusOf(content)?.chroot;
  if (!chroot)
    return content.column && content.listing.items.length > 0 ? [span(`  ${content.column}  no build`, "dim")] : [];
  const start = [symbolOf(chroot.state), span(` ${nameOf(chroot)}  `)];
  const note = noteOf(chroot, against, columns - lineWidth(start));
  return [...start, ...(note.length > 0 ? note : [span(chroot.state, "dim")])];
}
