import { Box } from "ink";
import { memo, type ReactNode, useMemo } from "react";
import type { Group } from "../../model/groups.ts";
import type { Against } from "../../model/history.ts";
import { againstOf } from "../../model/snapshot.ts";
import { keepingTheMessage } from "../../report/cause-forms.ts";
import { nameOf } from "../../report/rows.ts";
import { firstFitting, lineWidth, type StyledLine, span, spread } from "../../text/styled.ts";
import { padEnd, widest } from "../../text/width.ts";
import { listSome, plural } from "../../text/words.ts";
import { Line, Lines } from "../components/Line.tsx";
import { ListFrame, listColumnsOf } from "../components/ListFrame.tsx";
import { innerColumns, isCramped } from "../layout.ts";
import { projectHeading } from "../sections/chrome.ts";
import { cursor } from "../sections/chroot-rows.ts";
import { failureSections } from "../sections/failure.ts";
import { hintsFor, listTitle } from "../sections/footer.ts";
import { namesIn } from "../sections/names.ts";
import { projectNotes, targetNotes, total } from "../sections/notes.ts";
import type { Preview } from "../sections/preview.ts";
import type { SectionName } from "../sections/ranks.ts";
import { proseSection, type Section } from "../sections/section.ts";
import { type CausesContent, selectedOf } from "../state/content.ts";
import { standsOut } from "../state/failures.ts";
import type { View } from "../state/navigation.ts";
import { blockersOf, causesOf } from "../state/table.ts";

/** The widths of a row's columns. A column that has no room, or nothing to say, is 0 wide. */
interface Widths {
  readonly count: number;
  readonly onlyHere: number;
  readonly summary: number;
  readonly packages: number;
}

/** Lists the failures in groups that one fix would mend, the largest group first. */
export function CausesPage({ view, content }: { readonly view: View; readonly content: CausesContent }): ReactNode {
  const { size, snapshot } = view;
  const { listing, table } = content;
  const columns = innerColumns(size);
  const groups = causesOf(table);
  const against = againstOf(snapshot);
  const listColumns = listColumnsOf(size);
  const hasHeadings = !isCramped(size) && size.columns >= 60 && groups.length > 0;
  const widths = useMemo(
    () => widthsOf(groups, listColumns, hasHeadings, against !== null),
    [groups, listColumns, hasHeadings, against],
  );
  const unread = total(snapshot.projects, "unread");
  const explained = groups.reduce((sum, { members }) => sum + members.length, 0);
  const right = firstFitting(
    columns / 3,
    ...(unread > 0
      ? [`${plural(unread, "log")} still unread`, `${unread} unread`].map((text) => [span(text, "active")])
      : [plural(explained, "failed chroot"), `${explained}✗ chroots`].map((text) => [
          span(explained > 0 ? text : "", "bad"),
        ])),
  );
  const details = [plural(groups.length, "cause"), ...(against ? [`against ${against.name}`] : [])];
  const selected = selectedOf(listing);
  return (
    <ListFrame
      view={view}
      content={content}
      header={spread(projectHeading(snapshot, details, columns - lineWidth(right) - 2), right, columns)}
      notes={[...targetNotes(snapshot), ...projectNotes(snapshot, columns, true)]}
      headings={hasHeadings && <Lines lines={[headingsOf(widths, against)]} columns={listColumns - 2} margin={1} />}
      headingRows={Number(hasHeadings)}
      title={listTitle("Causes", [
        snapshot.projects.length > 0 && "project",
        blockersOf(table).length > 0 && "blockers",
        "filter",
      ])}
      listing={listing}
      noun="cause"
      renderItem={(group, isSelected) => (
        <CauseRow group={group} against={against} widths={widths} isSelected={isSelected} />
      )}
      empty={unread > 0 ? "Reading the logs of the failures…" : "Nothing has failed."}
      preview={selected ? previewOfGroup(selected, against) : null}
      hints={selected ? ["select", ...hintsFor(selected.members[0]), "open"] : []}
    />
  );
}

interface CauseRowProps {
  readonly group: Group;
  readonly against: Against | null;
  readonly widths: Widths;
  readonly isSelected: boolean;
}

const CauseRow = memo(function CauseRow({ group, against, widths, isSelected }: CauseRowProps): ReactNode {
  const { members, packages } = group;
  const count = [cursor(isSelected), span(String(members.length).padStart(widths.count), "bad")];
  const onlyHere = members.filter(({ chroot }) => standsOut(chroot, against)).length;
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

function widthsOf(groups: readonly Group[], columns: number, hasHeadings: boolean, isCompared: boolean): Widths {
  const count = hasHeadings ? "chroots".length : String(groups[0]?.members.length ?? 0).length;
  const onlyHere = hasHeadings && isCompared ? "only here".length : 0;
  const room = columns - count - (onlyHere && onlyHere + 2) - 4;
  if (columns < 60) return { count, onlyHere, summary: room, packages: 0 };
  const summary = Math.min(Math.max(20, widest(groups.map(({ summary }) => summary))), Math.floor(room * 0.68));
  return { count, onlyHere, summary, packages: room - summary - 2 };
}

function headingsOf({ onlyHere, summary }: Widths, against: Against | null): StyledLine {
  return [
    span(
      ["chroots", onlyHere > 0 && (against?.isSaved ? "     news" : "only here"), padEnd("cause", summary), "packages"]
        .filter(Boolean)
        .join("  "),
      "dim",
    ),
  ];
}

/** A group's preview takes the excerpt and the history from its first member, which is the one that the keys act on. */
function previewOfGroup(group: Group, against: Against | null): Preview | null {
  const { members, packages, failure } = group;
  const [first] = members;
  if (!first) return null;
  const chroots = [...new Set(members.map(({ chroot }) => nameOf(chroot)))];
  const example = [first.build.identity.package, nameOf(first.chroot)].filter(Boolean).join(" · ");
  const sections: Preview["sections"] = (columns, rows) => {
    const names = (name: SectionName, label: string, all: readonly string[], isAttached: boolean): Section => {
      const section = proseSection(name, label, listSome(all, 100), columns, { least: 0, isAttached });
      return { ...section, most: Math.min(section.most, Math.ceil(rows / 8)) };
    };
    return [
      ...failureSections(first, failure, { against, columns, rows, group }),
      ...(members.length > 1
        ? [names("member-packages", "Packages", packages, false), names("member-chroots", "Chroots", chroots, true)]
        : []),
    ];
  };
  return {
    title: [span(example, "strong"), span(members.length > 1 ? ` and ${members.length - 1} more` : "")],
    sections,
  };
}
