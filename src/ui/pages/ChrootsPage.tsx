import { Box } from "ink";
import { type ReactNode, useMemo } from "react";
import { rememberEach } from "../../model/remember.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { againstOf } from "../../model/snapshot.ts";
import { isFinal } from "../../model/vocabulary.ts";
import { markOf } from "../../report/comparison.ts";
import { stepOf } from "../../report/wording.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { widest } from "../../text/width.ts";
import { plural } from "../../text/words.ts";
import { Line } from "../components/Line.tsx";
import { ListFrame, listColumnsOf } from "../components/ListFrame.tsx";
import { Tails } from "../components/Tails.tsx";
import { innerColumns, isRoomy, isWide } from "../layout.ts";
import { describeCounts, headerWithTally, heading, labelOf, projectHeading } from "../sections/chrome.ts";
import { labellerOf } from "../sections/chroot-names.ts";
import { chrootStatus, rowStart, rowStartColumns, timeColumnsOf } from "../sections/chroot-rows.ts";
import { hintsFor, listTitle } from "../sections/footer.ts";
import { projectNotes, targetNotes } from "../sections/notes.ts";
import { previewOf } from "../sections/preview.ts";
import type { Bundle } from "../state/bundles.ts";
import { withoutStates } from "../state/by-state.ts";
import type { ListedChroot } from "../state/chroot-order.ts";
import { type ChrootsContent, selectedOf } from "../state/content.ts";
import type { View } from "../state/navigation.ts";
import { spansPackages } from "../state/pages.ts";
import { causesOf, tableOf } from "../state/table.ts";

const leastNameColumns = 14;
/** A name is cut only where a row would have less than this for its step and its time. */
const leastStatusColumns = 21;

/**
 * Shows a row per chroot, for all that is watched, one package of the grid, or the failures of one cause or blocker.
 */
export function ChrootsPage({ view, content }: { readonly view: View; readonly content: ChrootsContent }): ReactNode {
  const { size, snapshot } = view;
  const { scope, bundles, listing } = content;
  const columns = innerColumns(size);
  const isDashboard = scope.kind === "watched";
  const listColumns = listColumnsOf(size);
  // The members of a cause differ in little but their names, so there the names may take the whole row.
  const mostNameColumns = Math.max(
    leastNameColumns,
    listColumns - rowStartColumns - (spansPackages(scope.kind) ? 0 : leastStatusColumns),
  );
  const label = useMemo(() => labellerOf(scope.kind, bundles, mostNameColumns), [scope.kind, bundles, mostNameColumns]);
  // The column fits the widest of all names, so that it holds still while the list scrolls or is filtered.
  const widestIn = useMemo(() => rememberEach((bundle: Bundle) => widest(bundle.map(label))), [label]);
  const nameColumns = Math.min(
    mostNameColumns,
    bundles.reduce((most, bundle) => Math.max(most, widestIn(bundle)), 0),
  );
  const room = listColumns - nameColumns - rowStartColumns;
  const options = {
    labelOf: label,
    against: againstOf(snapshot),
    timeColumns: timeColumnsOf(listing.items.slice(listing.first, listing.first + listing.count)),
  };
  const selected = selectedOf(listing);
  const hasFailures = content.counts.some(({ state }) => state === "failed");
  const hasUnfinished = content.counts.some(({ state }) => !isFinal(state)) && content.counts.length > 1;
  const running = isWide(size)
    ? listing.items.slice(0, size.rows).filter(({ chroot }) => chroot.state === "running")
    : [];
  const otherLists = [
    isDashboard && snapshot.projects.length > 0 && "project",
    isDashboard && hasFailures && "causes",
  ] as const;

  const renderItem = (entry: ListedChroot, isSelected: boolean): ReactNode => {
    // The header already names the cause that these rows share, so a narrow row does not repeat its first words.
    const status =
      spansPackages(scope.kind) && room < 40
        ? [span(markOf(entry.chroot, options.against) ?? stepOf(entry.chroot))]
        : chrootStatus(entry, options, room - 1);
    return (
      <Box flexShrink={0}>
        <Line line={rowStart(entry.chroot.state, label(entry), isSelected, nameColumns)} columns={listColumns - room} />
        {room > 8 && <Line line={status} columns={room - 1} />}
      </Box>
    );
  };
  return (
    <ListFrame
      view={view}
      content={content}
      header={headerWithTally((room) => titleOf(snapshot, content, room), content.counts, columns)}
      notes={isDashboard ? [...targetNotes(snapshot), ...projectNotes(snapshot, columns)] : []}
      title={listTitle("Chroots", [
        ...otherLists,
        !spansPackages(scope.kind) && hasFailures && "failures",
        hasUnfinished && "unfinished",
        "filter",
      ])}
      listing={listing}
      noun="chroot"
      below={running.length > 0 && <Tails entries={running} view={view} columns={listColumns - 2} labelOf={label} />}
      renderItem={renderItem}
      describeRest={(shown) =>
        describeCounts(
          withoutStates(
            content.listedCounts,
            shown.map(({ chroot }) => chroot.state),
          ),
        )
      }
      empty={isDashboard ? "" : "Nothing is left here."}
      preview={selected ? previewOf(selected, view) : null}
      hints={[
        ...(selected ? (["select", ...hintsFor(selected), "open"] as const) : []),
        ...(isRoomy(size) ? [] : otherLists),
      ]}
    />
  );
}

function titleOf(snapshot: Snapshot, { scope, bundles }: ChrootsContent, columns: number): StyledLine {
  if (scope.kind === "cause") {
    const group = causesOf(tableOf(snapshot)).find(({ key }) => key === scope.key);
    return [...labelOf(snapshot), span(group?.summary ?? "", "strong")];
  }
  if (scope.kind === "blocker") return [...labelOf(snapshot), span(`Held up by ${scope.key.split(" ")[0]}`, "strong")];
  const builds =
    scope.kind === "watched"
      ? snapshot.builds
      : [...new Map(bundles.flat().map(({ build }) => [build.key, build])).values()];
  const [first] = builds;
  if (first && builds.length === 1) return heading(snapshot, first, null, columns);
  if (first && scope.kind === "package")
    return heading(
      snapshot,
      { identity: { ...first.identity, id: undefined, version: undefined }, url: null },
      null,
      columns,
    );
  return projectHeading(snapshot, first ? [plural(builds.length, "build")] : [], columns);
}
