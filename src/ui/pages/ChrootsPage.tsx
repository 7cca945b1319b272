import { Box } from "ink";
import { type ReactNode, useMemo } from "react";
import type { ChrootInBuild, Snapshot } from "../../model/snapshot.ts";
import { labeller, nameOf } from "../../report/rows.ts";
import { stepOf } from "../../report/wording.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { padEnd, truncateMiddle, widest } from "../../text/width.ts";
import { plural } from "../../text/words.ts";
import { Line } from "../components/Line.tsx";
import { ListFrame } from "../components/ListFrame.tsx";
import { innerColumns } from "../layout.ts";
import { describeCounts, headerWithTally, heading, labelOf, projectHeading } from "../sections/chrome.ts";
import { chrootStatus, rowStart, rowStartColumns } from "../sections/chroot-rows.ts";
import { againstOf, comparisonOf } from "../sections/comparison.ts";
import { projectNotes, targetNotes } from "../sections/notes.ts";
import type { Bundle } from "../state/bundles.ts";
import { withoutStates } from "../state/by-state.ts";
import type { ListedChroot } from "../state/chroot-order.ts";
import type { ChrootsContent } from "../state/content.ts";
import type { View } from "../state/navigation.ts";
import { rememberEach, rememberLast } from "../state/remember.ts";
import { causesOf, tableOf } from "../state/table.ts";

/** A row per chroot: the dashboard of what is watched, one package of the grid, or the failures of one cause. */
export function ChrootsPage({ view, content }: { readonly view: View; readonly content: ChrootsContent }): ReactNode {
  const { size, snapshot } = view;
  const { scope, bundles, listing } = content;
  const columns = innerColumns(size);
  const isDashboard = scope.kind === "watched";
  // The members of a cause differ in their names, and hardly in anything else.
  const mostNameColumns =
    scope.kind === "cause" ? columns - rowStartColumns : Math.max(16, Math.floor(size.columns * 0.42));
  const label = useMemo(() => labellerOf(scope.kind, bundles, mostNameColumns), [scope.kind, bundles, mostNameColumns]);
  const options = { labelOf: label, against: againstOf(snapshot) };
  const hasRows = listing.items.length > 0;
  const hasFailures = listing.items[0]?.chroot.failure != null;

  const nameColumnsOf = rememberEach((shown: readonly ListedChroot[]) =>
    Math.min(widest(shown.map(label)), mostNameColumns),
  );
  const renderItem = (entry: ListedChroot, isSelected: boolean, shown: readonly ListedChroot[]): ReactNode => {
    const nameColumns = nameColumnsOf(shown);
    const room = size.columns - nameColumns - rowStartColumns;
    // The header names their cause, and the first words of it are not worth repeating.
    const status =
      scope.kind === "cause" && room < 40
        ? [span(comparisonOf(entry.chroot, options.against) ?? stepOf(entry.chroot))]
        : chrootStatus(entry, options, size.columns, room - 1);
    return (
      <Box flexShrink={0}>
        <Line
          line={rowStart(entry.chroot.state, label(entry), isSelected, nameColumns)}
          columns={size.columns - room}
        />
        {room > 8 && <Line line={status} columns={room} />}
      </Box>
    );
  };
  return (
    <ListFrame
      view={view}
      content={content}
      header={headerWithTally((room) => titleOf(snapshot, content, room), content.counts, columns)}
      notes={isDashboard ? [...targetNotes(snapshot), ...projectNotes(snapshot, columns)] : []}
      listing={listing}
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
      hints={[
        hasRows && "select",
        hasRows && "filter",
        isDashboard && hasFailures && "causes",
        hasRows && "log",
        hasRows && "open",
        hasFailures && "cause",
        isDashboard && snapshot.projects.length > 0 && "project",
      ]}
    />
  );
}

function labellerOf(
  scope: ChrootsContent["scope"]["kind"],
  bundles: readonly Bundle[],
  columns: number,
): (entry: ChrootInBuild) => string {
  if (scope === "package") return ({ chroot }) => nameOf(chroot);
  if (scope === "cause") return inTwoColumns(bundles.flat(), columns);
  return labellerAmong(bundles.map(([first]) => first?.build.identity.package));
}

/** How builds are told apart depends only on their packages, which stay the same from one snapshot to the next. */
const labellerAmong = rememberLast((packages: readonly (string | undefined)[]) =>
  labeller(packages.map((name) => ({ build: { identity: { package: name } }, chroot: { name: null, key: "" } }))),
);

function inTwoColumns(chroots: readonly ChrootInBuild[], columns: number): (entry: ChrootInBuild) => string {
  const packageOf = ({ build: { identity } }: ChrootInBuild): string =>
    identity.package ?? `build ${identity.id ?? "?"}`;
  const chrootColumns = Math.min(widest(chroots.map(({ chroot }) => nameOf(chroot))), Math.floor(columns / 2));
  const packageColumns = Math.min(widest(chroots.map(packageOf)), columns - chrootColumns - 2);
  return (entry) =>
    `${padEnd(truncateMiddle(packageOf(entry), packageColumns), packageColumns)}  ${truncateMiddle(nameOf(entry.chroot), columns - packageColumns - 2)}`;
}

function titleOf(snapshot: Snapshot, { scope, bundles }: ChrootsContent, columns: number): StyledLine {
  if (scope.kind === "cause") {
    const group = causesOf(tableOf(snapshot)).find(({ key }) => key === scope.key);
    return [...labelOf(snapshot), span(group?.summary ?? "", "strong")];
  }
  const builds =
    scope.kind === "watched"
      ? snapshot.builds
      : [...new Map(bundles.flat().map(({ build }) => [build.key, build])).values()];
  const [first] = builds;
  if (first && builds.length === 1) return heading(snapshot, first.identity, null, columns);
  if (first && scope.kind === "package")
    return heading(snapshot, { ...first.identity, id: undefined, version: undefined }, null, columns);
  return projectHeading(snapshot, first ? [plural(builds.length, "build")] : [], columns);
}
