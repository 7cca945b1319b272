import type { ReactNode } from "react";
import type { Chroot, Snapshot } from "../../model/snapshot.ts";
import { labeller } from "../../report/rows.ts";
import { countStates, describeCounts, looks } from "../../report/wording.ts";
import { firstFitting, joinLines, lineWidth, type StyledLine, span, spread } from "../../text/styled.ts";
import { plural } from "../../text/words.ts";
import { innerColumns, isRoomy, listRowsOf, noteRowsOf, windowAround } from "../layout.ts";
import type { View } from "../navigation.ts";
import { footer, freshness, generalHints, type Hint, heading, labelOf } from "../sections/chrome.ts";
import { chrootRows } from "../sections/chroot-rows.ts";
import { Page } from "./Page.tsx";

const listHints: readonly Hint[] = [
  ["↑↓", "select"],
  ["l", "log"],
  ["enter", "details"],
];

export function DashboardPage({ view }: { readonly view: View }): ReactNode {
  const { size, snapshot, entries, selected } = view;
  const columns = innerColumns(size);
  const chroots = entries.map(({ chroot }) => chroot);
  const { first, count } = windowAround(selected, entries.length, listRowsOf(size, snapshot));
  const options = { labelOf: labeller(entries), selectedKey: entries[selected]?.chroot.key, columns: size.columns };
  const folded = chroots.filter((_, index) => index < first || index >= first + count);
  const notes = [
    ...snapshot.errors.map((error): StyledLine => [span(" ✗ ", "bad"), span(error)]),
    ...snapshot.awaited.map((awaited): StyledLine => [span(` · ${awaited}`, "dim")]),
  ];
  const body = [
    ...(isRoomy(size) ? [[]] : []),
    ...notes.slice(0, noteRowsOf(size, snapshot)),
    ...chrootRows(entries.slice(first, first + count), options),
    ...(folded.length > 0 ? [[span(` … ${folded.length} more: ${describeCounts(folded)}`, "dim")]] : []),
  ];
  const hints: Hint[] = [
    ...(entries.length > 0 ? listHints : []),
    ...(chroots.some(({ failure }) => failure) ? ([["e", "cause"]] as const) : []),
    ...generalHints,
  ];
  return (
    <Page
      size={size}
      header={headerOf(snapshot, chroots, columns)}
      body={body}
      footer={footer(hints, freshness(chroots, snapshot.now), view.notice, columns)}
      isFullWidth
    />
  );
}

function headerOf(snapshot: Snapshot, chroots: readonly Chroot[], columns: number): StyledLine {
  const counts = countStates(chroots);
  const tally = (inWords: boolean): StyledLine =>
    joinLines(
      counts.map(({ state, count }) => {
        const text = inWords ? `${count} ${state === "succeeded" ? "done" : state}` : `${count}${looks[state].symbol}`;
        return [span(text, looks[state].tone)];
      }),
      span(inWords ? "  " : " "),
    );
  const right = firstFitting(columns - 30, tally(true), tally(false));
  return spread(titleOf(snapshot, columns - lineWidth(right) - 2), right, columns);
}

function titleOf(snapshot: Snapshot, columns: number): StyledLine {
  const { builds } = snapshot;
  const [first] = builds;
  if (first && builds.length === 1) return heading(snapshot, first.identity, null, columns);
  const [project, ...others] = new Set(
    builds.map(({ identity }) => identity.owner && `${identity.owner}/${identity.project}`),
  );
  const title = project && others.length === 0 ? project : "copr-watch";
  return [
    ...labelOf(snapshot),
    span(title, "strong"),
    span(first ? ` · ${plural(builds.length, "build")}` : "", "dim"),
  ];
}
