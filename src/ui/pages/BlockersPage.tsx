import type { ReactNode } from "react";
import type { Blocker } from "../../model/rebuild/blockers.ts";
import { cycleAdvice, heldUpBy, nameOfBlocker } from "../../report/blockers.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { padEnd, truncate, widest } from "../../text/width.ts";
import { plural } from "../../text/words.ts";
import { Line } from "../components/Line.tsx";
import { ListFrame, listColumnsOf } from "../components/ListFrame.tsx";
import { innerColumns } from "../layout.ts";
import { projectHeading } from "../sections/chrome.ts";
import { cursor } from "../sections/chroot-rows.ts";
import { hintsFor, listTitle } from "../sections/footer.ts";
import { namesIn } from "../sections/names.ts";
import { targetNotes, total } from "../sections/notes.ts";
import { previewOf } from "../sections/preview.ts";
import { type BlockersContent, blockingCell, selectedOf } from "../state/content.ts";
import type { View } from "../state/navigation.ts";

/** Lists the packages that hold up others, the worst first. The preview shows the blocker's own build. */
export function BlockersPage({ view, content }: { readonly view: View; readonly content: BlockersContent }): ReactNode {
  const { size, snapshot } = view;
  const { listing } = content;
  const columns = listColumnsOf(size) - 1;
  const nameColumns = Math.min(widest(listing.items.map(nameOfBlocker)), Math.floor(columns / 2));
  const focus = blockingCell(content);
  const isCycle = (selectedOf(listing)?.cycle.length ?? 0) > 0;
  const rowOf = (blocker: Blocker, isSelected: boolean): StyledLine => {
    const count = `  holds up ${heldUpBy(blocker).length}: `;
    return [
      cursor(isSelected),
      span(padEnd(truncate(nameOfBlocker(blocker), nameColumns), nameColumns), isSelected ? "marked" : undefined),
      span(count, "bad"),
      span(namesIn(heldUpBy(blocker), columns - nameColumns - count.length - 1), "dim"),
    ];
  };
  return (
    <ListFrame
      view={view}
      content={content}
      header={projectHeading(snapshot, [plural(listing.total, "blocker")], innerColumns(size))}
      notes={[...targetNotes(snapshot), ...(isCycle ? [[span(cycleAdvice, "warn")]] : [])]}
      title={listTitle("Blockers", [snapshot.projects.length > 0 && "project", "causes", "filter"])}
      listing={listing}
      noun="blocker"
      renderItem={(blocker, isSelected) => <Line line={rowOf(blocker, isSelected)} columns={columns} />}
      empty={
        total(snapshot.projects, "unread") > 0 ? "Reading the logs of the failures…" : "No package holds up another."
      }
      preview={focus ? previewOf(focus, view) : null}
      hints={listing.items.length > 0 ? ["select", ...hintsFor(focus), "open"] : []}
    />
  );
}
