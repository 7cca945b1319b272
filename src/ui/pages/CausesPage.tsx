import { Box } from "ink";
import { memo, type ReactNode, useMemo } from "react";
import type { Group } from "../../model/groups.ts";
import { headlineOf } from "../../report/causes.ts";
import { firstFitting, lineWidth, type StyledLine, span, spread } from "../../text/styled.ts";
import { padEnd, truncate, widest, widthOf, wrapWords } from "../../text/width.ts";
import { plural } from "../../text/words.ts";
import { Line, Lines } from "../components/Line.tsx";
import { ListFrame } from "../components/ListFrame.tsx";
import { innerColumns, isCramped, isRoomy } from "../layout.ts";
import { projectHeading } from "../sections/chrome.ts";
import { cursor, keepingTheMessage } from "../sections/chroot-rows.ts";
import { againstOf } from "../sections/comparison.ts";
import { projectNotes, targetNotes, total } from "../sections/notes.ts";
import { type CausesContent, selectedOf } from "../state/content.ts";
import { failsOnlyHere } from "../state/failures.ts";
import type { View } from "../state/navigation.ts";
import { causesOf } from "../state/table.ts";

/** The columns of a row. One that has no room, or nothing to say, is 0 wide. */
interface Widths {
  readonly count: number;
  readonly onlyHere: number;
  readonly summary: number;
  readonly packages: number;
}

/** The failures by what one fix would mend, the largest group first. */
export function CausesPage({ view, content }: { readonly view: View; readonly content: CausesContent }): ReactNode {
  const { size, snapshot } = view;
  const { listing, table } = content;
  const columns = innerColumns(size);
  const groups = causesOf(table);
  const against = againstOf(snapshot);
  const hasHeadings = !isCramped(size) && size.columns >= 60 && groups.length > 0;
  const widths = useMemo(
    () => widthsOf(groups, size.columns, hasHeadings, against !== null),
    [groups, size.columns, hasHeadings, against],
  );
  const unread = total(snapshot.projects, "unread");
  const explained = groups.reduce((sum, { members }) => sum + members.length, 0);
  const right = firstFitting(
    columns / 3,
    ...(unread > 0
      ? [`${plural(unread, "log")} still unread`, `${unread} unread`].map((text) => [span(text, "active")])
      : [plural(explained, "failed chroot"), `${explained}✗`].map((text) => [span(explained > 0 ? text : "", "bad")])),
  );
  const details = [plural(groups.length, "cause"), ...(against ? [`against ${against}`] : [])];
  const selected = selectedOf(listing);
  return (
    <ListFrame
      view={view}
      content={content}
      header={spread(projectHeading(snapshot, details, columns - lineWidth(right) - 2), right, columns)}
      notes={[...targetNotes(snapshot), ...projectNotes(snapshot, columns, true)]}
      headings={hasHeadings && <Lines lines={[headingsOf(widths)]} columns={columns} />}
      listing={listing}
      renderItem={(group, isSelected) => <CauseRow group={group} widths={widths} isSelected={isSelected} />}
      empty={unread > 0 ? "Reading the logs of the failures…" : "Nothing has failed."}
      details={selected && detailsOf(selected, columns, isRoomy(size) ? 4 : 1)}
      hints={selected ? ["select", "copy", "filter", "cause", "open"] : []}
    />
  );
}

interface CauseRowProps {
  readonly group: Group;
  readonly widths: Widths;
  readonly isSelected: boolean;
}

const CauseRow = memo(function CauseRow({ group, widths, isSelected }: CauseRowProps): ReactNode {
  const { members, packages } = group;
  const count = [cursor(isSelected), span(String(members.length).padStart(widths.count), "bad")];
  const onlyHere = members.filter(({ chroot }) => failsOnlyHere(chroot)).length;
  const summaries = keepingTheMessage({ ...group.failure, summary: group.summary }).map((text) => [
    span(text, isSelected ? "marked" : undefined),
  ]);
  return (
    <Box flexShrink={0} columnGap={2}>
      <Line line={count} columns={widths.count + 1} />
      {widths.onlyHere > 0 && (
        <Line line={[span(String(onlyHere).padStart(widths.onlyHere))]} columns={widths.onlyHere} />
      )}
      <Line line={firstFitting(widths.summary, ...summaries)} columns={widths.summary} />
      {widths.packages > 0 && (
        <Line line={[span(namesIn(packages, widths.packages), "dim")]} columns={widths.packages} />
      )}
    </Box>
  );
});

/** `ant, jsoup +59`: as many names as fit, and at least the start of one. */
function namesIn(packages: readonly string[], columns: number): string {
  const restAfter = (count: number): string => (count < packages.length ? ` +${packages.length - count}` : "");
  const listOf = (count: number): string => packages.slice(0, count).join(", ");
  let count = 1;
  while (count < packages.length && widthOf(listOf(count + 1) + restAfter(count + 1)) <= columns) count++;
  return truncate(listOf(count), columns - restAfter(count).length) + restAfter(count);
}

function widthsOf(groups: readonly Group[], columns: number, hasHeadings: boolean, isCompared: boolean): Widths {
  const count = hasHeadings ? "chroots".length : String(groups[0]?.members.length ?? 0).length;
  const onlyHere = hasHeadings && isCompared ? "only here".length : 0;
  const room = columns - count - (onlyHere && onlyHere + 2) - 4;
  if (columns < 60) return { count, onlyHere, summary: room, packages: 0 };
  const summary = Math.min(Math.max(20, widest(groups.map(({ summary }) => summary))), Math.floor(room * 0.68));
  return { count, onlyHere, summary, packages: room - summary - 2 };
}

function headingsOf({ onlyHere, summary }: Widths): StyledLine {
  return [
    span(
      ["chroots", onlyHere > 0 && "only here", padEnd("cause", summary), "packages"].filter(Boolean).join("  "),
      "dim",
    ),
  ];
}

/** Always `rows` rows, so that the list above keeps its height as the selection moves. */
function detailsOf({ summary, failure }: Group, columns: number, rows: number): StyledLine[] {
  if (rows === 1) return [[span(summary, "strong")]];
  const lines = [
    headlineOf(failure),
    ...wrapWords(summary, columns)
      .slice(0, 2)
      .map((text) => [span(text, "strong")]),
    ...wrapWords(`Next: ${failure.nextStep}`, columns).map((text) => [span(text)]),
  ];
  return Array.from({ length: rows }, (_, row) => lines[row] ?? []);
}
