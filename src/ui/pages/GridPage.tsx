import { type ReactNode, useMemo } from "react";
import { againstOf } from "../../model/snapshot.ts";
import { isFinal } from "../../model/vocabulary.ts";
import { span } from "../../text/styled.ts";
import { plural } from "../../text/words.ts";
import { GridHeadings } from "../components/GridHeadings.tsx";
import { GridRow } from "../components/GridRow.tsx";
import { ListFrame, listColumnsOf } from "../components/ListFrame.tsx";
import { innerColumns, isCramped, isRoomy } from "../layout.ts";
import { describeCounts, headerWithTally, projectHeading } from "../sections/chrome.ts";
import { hintsFor, listTitle } from "../sections/footer.ts";
import { chrootAt, layOutGrid } from "../sections/grid-layout.ts";
import { projectNotes, targetNotes } from "../sections/notes.ts";
import { type Preview, previewOf } from "../sections/preview.ts";
import { linesSection } from "../sections/section.ts";
import { countChroots } from "../state/bundles.ts";
import { countByState, withoutStates } from "../state/by-state.ts";
import type { GridContent } from "../state/content.ts";
import type { View } from "../state/navigation.ts";
import { focusOf, foremostCell } from "../state/page-kinds.ts";
import { blockersOf, type TableRow } from "../state/table.ts";

/** Shows the grid, which has a row for each package and a column for each chroot. */
export function GridPage({ view, content }: { readonly view: View; readonly content: GridContent }): ReactNode {
  const { size, snapshot } = view;
  const { table, listing, column } = content;
  const columns = innerColumns(size);
  const against = againstOf(snapshot);
  const listColumns = listColumnsOf(size);
  const layout = useMemo(
    () => layOutGrid(table.columns, table.nameColumns, column, listColumns),
    [table.columns, table.nameColumns, column, listColumns],
  );
  const counts = useMemo(() => countByState(listing.items, stateOf), [listing.items]);
  const failed = table.counts.find(({ state }) => state === "failed")?.count ?? 0;
  const chrootCounts = useMemo(() => countChroots(table.rows.map(({ cells }) => cells)), [table]);
  const packages = plural(table.rows.length, "package");
  const details = [
    failed > 0 ? `${failed} of ${packages} failed` : packages,
    ...(against ? [`against ${against.name}`] : []),
  ];
  const hasFailures = failed > 0;
  const hasUnfinished = chrootCounts.some(({ state }) => !isFinal(state));
  return (
    <ListFrame
      view={view}
      content={content}
      header={headerWithTally((room) => projectHeading(snapshot, details, room), chrootCounts, columns)}
      notes={[...targetNotes(snapshot), ...projectNotes(snapshot, columns, true)]}
      headings={<GridHeadings layout={layout} column={column} isCramped={isCramped(size)} />}
      title={listTitle("Packages", [
        hasFailures && "causes",
        blockersOf(table).length > 0 && "blockers",
        against?.isSaved === true && "news",
        hasFailures && "failures",
        hasUnfinished && "unfinished",
        "filter",
      ])}
      headingRows={isCramped(size) ? 1 : 2}
      columnAt={(at) => chrootAt(layout, at)}
      listing={listing}
      noun="package"
      renderItem={(row, isSelected) => (
        <GridRow
          row={row}
          layout={layout}
          against={against}
          isSelected={isSelected}
          notedChroot={((isSelected && focusOf(content)) || foremostCell(row, content.only))?.chroot}
          column={isSelected ? column : null}
        />
      )}
      describeRest={(shown) => describeCounts(withoutStates(counts, shown.map(stateOf)))}
      empty="The project has no packages yet."
      preview={previewOfCell(view, content)}
      hints={["select", "sideways", ...hintsFor(focusOf(content)), "open", hasFailures && !isRoomy(size) && "causes"]}
    />
  );
}

function stateOf({ state }: TableRow): TableRow["state"] {
  return state;
}

/** Makes the preview of the chroot that the keys act on, or says that the selected cell is empty. */
function previewOfCell(view: View, content: GridContent): Preview | null {
  const focus = focusOf(content);
  if (focus) return previewOf(focus, view);
  if (content.column === null || content.listing.items.length === 0) return null;
  const section = linesSection("note", [[span("The package has no build in this chroot.", "dim")]]);
  return { title: [span(content.column, "strong")], sections: () => [section] };
}
