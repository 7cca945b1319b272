import type { ChrootInBuild, Snapshot } from "../../model/snapshot.ts";
import { isFinal } from "../../model/vocabulary.ts";
import { warningsOf } from "../../report/wording.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { wrapWords } from "../../text/width.ts";
import { againstOf } from "./comparison.ts";
import { failureSections } from "./failure.ts";
import { packagesSection, successSections } from "./packages.ts";
import { linesSection, type Section } from "./section.ts";
import { phasesSection, stagesSection } from "./steps.ts";
import { lostSection, type TailSetting, tailSection } from "./tail.ts";
import { progressLines, timeLines, tookSection } from "./time.ts";

export interface Setting extends TailSetting {
  readonly snapshot: Snapshot;
  readonly rows: number;
  /** `beside-steps`: another pane has the phases and stages. `preview`: a row has the stage and the progress. */
  readonly place: "page" | "beside-steps" | "preview";
}

/** A preview of fewer rows is all tail, but for the time. */
const fullPreviewRows = 16;

/** All that is told of a chroot. What comes first depends on how it stands. */
export function chrootSections(entry: ChrootInBuild, setting: Setting): Section[] {
  const { chroot } = entry;
  const { snapshot, columns, rows, place } = setting;
  const warnings = warningsOf(chroot).flatMap((warning) =>
    wrapWords(warning, columns - 2).map((text, row): StyledLine => [span(`${row === 0 ? "!" : " "} ${text}`, "warn")]),
  );
  const pipelines = (rank: number): Section[] =>
    place === "beside-steps" ? [] : [phasesSection(chroot, columns, rank), stagesSection(chroot, columns, rank + 4)];
  const lost = chroot.attempt > 1 ? [lostSection(setting, 8, Math.floor(rows / 4))] : [];
  const afterwards = (): Section[] =>
    pipelines(20)
      .slice(chroot.phases.length > 0 ? 0 : 1)
      .map((section, index) => ({ ...section, least: 0, isAttached: index > 0 }));

  if (chroot.failure) {
    return [
      ...failureSections(entry, chroot.failure, { against: againstOf(snapshot), columns, rows }),
      linesSection("warnings", 6, warnings),
      ...(chroot.failure.excerpt.length > 0 ? [] : [tailSection(setting, 30)]),
      ...lost,
      { ...tookSection(chroot, columns, 12), least: 0 },
      ...afterwards(),
    ];
  }
  if (chroot.state === "succeeded" || chroot.state === "forked") {
    // A project's table knows no more of it than its state.
    const isUnread = place === "preview" && chroot.elapsedSeconds === null && snapshot.projects.length > 0;
    const invitation = isUnread ? [[span("Open it for its packages, its times and the install commands.", "dim")]] : [];
    return [
      ...successSections(entry, columns, rows),
      linesSection("unread", 7, invitation),
      linesSection("warnings", 6, warnings),
      ...afterwards(),
    ];
  }

  const isBrief = place === "preview" && rows < fullPreviewRows && chroot.state === "running";
  const times = timeLines(chroot, columns);
  const progress = isBrief ? [] : progressLines(chroot, columns);
  return [
    ...(isBrief ? [] : pipelines(1)),
    linesSection("progress", 2, progress),
    isFinal(chroot.state)
      ? tookSection(chroot, columns, 3)
      : linesSection("time", 3, isBrief ? times.slice(0, 1) : times, {
          isAttached: progress.length > 0,
          least: chroot.elapsedSeconds === null ? 0 : 1,
        }),
    linesSection("warnings", 6, warnings),
    ...(chroot.signed.length > 0
      ? [packagesSection(entry, columns, 4, Math.max(isBrief ? 3 : 8, Math.ceil(rows / 2)))]
      : []),
    ...lost,
    tailSection(setting, 9),
  ];
}
