import type { ReactNode } from "react";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { nameOf } from "../../report/rows.ts";
import { warningsOf } from "../../report/wording.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { wrapWords } from "../../text/width.ts";
import { bodyRows, fixedSection, innerColumns, isRoomy, stack } from "../layout.ts";
import type { View } from "../navigation.ts";
import { footer, freshness, generalHints, type Hint, heading } from "../sections/chrome.ts";
import { phasesSection, stageLines } from "../sections/phases.ts";
import { failureSections, signedSection, tailSection } from "../sections/results.ts";
import { timeLines } from "../sections/time.ts";
import { Page } from "./Page.tsx";

export function ChrootPage({ view, entry }: { readonly view: View; readonly entry: ChrootInBuild }): ReactNode {
  const { size, snapshot } = view;
  const { build, chroot } = entry;
  const columns = innerColumns(size);
  const rows = bodyRows(size) - Number(isRoomy(size));
  const warnings = warningsOf(chroot).flatMap((warning) =>
    wrapWords(warning, columns - 2).map((text, row): StyledLine => [span(`${row === 0 ? "!" : " "} ${text}`, "warn")]),
  );
  const sections = [
    phasesSection(chroot, columns),
    fixedSection(stageLines(chroot, columns), 2),
    fixedSection(timeLines(chroot, columns), 3),
    fixedSection(warnings, 5),
    ...(chroot.failure ? failureSections(chroot.failure, columns) : []),
    signedSection(chroot, columns, Math.max(8, Math.ceil(rows / 2))),
    tailSection(chroot.failure?.excerpt.length ? [] : view.tail, columns),
  ];
  const hints: Hint[] = [
    ...(chroot.failure
      ? ([
          ["y", "copy"],
          ["e", "cause"],
        ] as const)
      : []),
    ...(view.entries.length > 1 ? ([["esc", "back"]] as const) : []),
    ["l", "log"],
    ...generalHints,
  ];
  return (
    <Page
      size={size}
      header={heading(snapshot, build.identity, nameOf(chroot), columns)}
      body={stack(sections, rows, isRoomy(size))}
      footer={footer(hints, freshness([chroot], snapshot.now), view.notice, columns)}
    />
  );
}
