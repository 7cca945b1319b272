import { type ReactNode, useMemo } from "react";
import type { Chroot } from "../../model/snapshot.ts";
import { againstOf } from "../../model/snapshot.ts";
import { describeHistory } from "../../report/history.ts";
import { nameOf } from "../../report/rows.ts";
import { linked, type StyledLine, span } from "../../text/styled.ts";
import { plural } from "../../text/words.ts";
import { Line } from "../components/Line.tsx";
import { ListFrame } from "../components/ListFrame.tsx";
import { innerColumns, isRoomy } from "../layout.ts";
import { changeLine, changeWidthsOf } from "../sections/changes.ts";
import { heading } from "../sections/chrome.ts";
import { cursor } from "../sections/chroot-rows.ts";
import { besideLabel, labelled, wrapped } from "../sections/section.ts";
import type { ChangesContent } from "../state/content.ts";
import type { View } from "../state/navigation.ts";

/** How a failure compares with the last good build, and every package in which their buildroots differ. */
export function ChangesPage({ view, content }: { readonly view: View; readonly content: ChangesContent }): ReactNode {
  const { size, snapshot } = view;
  const { build, chroot } = content.entry;
  const { history, failure } = chroot;
  const columns = innerColumns(size);
  const changes = history?.changedPackages;
  const widths = useMemo(() => changeWidthsOf(changes ?? [], columns), [changes, columns]);
  const sentence = history ? describeHistory(history, againstOf(snapshot)) : whyUnknown(chroot, build.url !== null);
  const prose = (label: string, text: string): StyledLine[] =>
    labelled(
      label,
      wrapped(text, besideLabel(label, columns), 2).map((line) => [span(line)]),
      columns,
    );
  const lastGood = history?.lastGoodUrl ? [[linked(history.lastGoodUrl, history.lastGoodUrl)]] : [];
  const notes = isRoomy(size)
    ? [
        ...prose("Cause", failure?.summary ?? ""),
        ...prose("History", sentence),
        ...labelled("Built in", lastGood, columns),
      ]
    : [[span(sentence)]];
  return (
    <ListFrame
      view={view}
      content={content}
      header={heading(snapshot, build, nameOf(chroot), columns)}
      notes={notes}
      title={
        changes?.length
          ? [span(`${plural(changes.length, "package")} changed`, "strong"), span(", the likeliest first", "dim")]
          : []
      }
      listing={content.listing}
      noun="package"
      renderItem={(change, isSelected) => (
        <Line line={[cursor(isSelected), ...changeLine(change, widths, isSelected)]} columns={columns + 1} />
      )}
      empty={history || chroot.awaitsHistory ? "" : "--against names a build or a log to compare with."}
      hints={[content.listing.total > 0 && "filter", "cause", "copy"]}
    />
  );
}

function whyUnknown({ awaitsHistory, isSettled }: Chroot, hasApi: boolean): string {
  if (awaitsHistory || !isSettled) return "Looking for earlier builds…";
  return hasApi ? "No earlier build is known." : "A log alone has no history.";
}
