import type { ReactNode } from "react";
import type { ChrootInBuild } from "../../model/snapshot.ts";
import { nameOf } from "../../report/rows.ts";
import { warningsOf } from "../../report/wording.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { wrapWords } from "../../text/width.ts";
import { TextFrame } from "../components/Frame.tsx";
import { arrangeSections, bodyRows, fixedSection, innerColumns, isRoomy } from "../layout.ts";
import { freshness, heading } from "../sections/chrome.ts";
import { comparisonLines } from "../sections/comparison.ts";
import { footer } from "../sections/footer.ts";
import { projectNotes } from "../sections/notes.ts";
import { phasesSection, stageLines } from "../sections/phases.ts";
import { failureSections, signedSection, tailSection } from "../sections/results.ts";
import { timeLines } from "../sections/time.ts";
import type { View } from "../state/navigation.ts";

export function ChrootPage({ view, entry }: { readonly view: View; readonly entry: ChrootInBuild }): ReactNode {
  const { size, snapshot, stack } = view;
  const isFirstPage = stack.below.length === 0;
  const { build, chroot } = entry;
  const columns = innerColumns(size);
  const rows = bodyRows(size) - Number(isRoomy(size));
  const warnings = warningsOf(chroot).flatMap((warning) =>
    wrapWords(warning, columns - 2).map((text, row): StyledLine => [span(`${row === 0 ? "!" : " "} ${text}`, "warn")]),
  );
  const sections = [
    fixedSection(isFirstPage ? projectNotes(snapshot, columns) : [], 1),
    phasesSection(chroot, columns),
    fixedSection(stageLines(chroot, columns), 2),
    fixedSection(timeLines(chroot, columns), 3),
    fixedSection(warnings, 5),
    ...(chroot.failure ? failureSections(chroot.failure, columns) : []),
    fixedSection(comparisonLines(chroot, snapshot), 5),
    signedSection(chroot, columns, Math.max(8, Math.ceil(rows / 2))),
    tailSection(chroot.failure?.excerpt.length ? [] : view.tail, columns),
  ];
  const hints = [
    chroot.failure && "copy",
    chroot.failure && "cause",
    !isFirstPage && "back",
    "log",
    isFirstPage && snapshot.projects.length > 0 && "project",
    "help",
    "quit",
  ] as const;
  return (
    <TextFrame
      size={size}
      header={heading(snapshot, build.identity, nameOf(chroot), columns)}
      body={arrangeSections(sections, rows, isRoomy(size))}
      footer={footer(hints, freshness([entry], { ...snapshot, projects: [] }), stack.prompt, columns)}
    />
  );
}
