import type { Failure } from "../../model/failure.ts";
import type { Chroot, ChrootInBuild, Snapshot } from "../../model/snapshot.ts";
import { againstOf } from "../../model/snapshot.ts";
import { isFinal } from "../../model/vocabulary.ts";
import { warningsOf } from "../../report/wording.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { wrapWords } from "../../text/width.ts";
import { failureSections } from "./failure.ts";
import { packagesSection, successSections } from "./packages.ts";
import { linesSection, proseSection, type Section } from "./section.ts";
import { phasesSection, stagesSection } from "./steps.ts";
import { lostSection, type TailSetting, tailSection } from "./tail.ts";
import { progressLines, timeLines, tookSection } from "./time.ts";

export interface Setting extends TailSetting {
  readonly snapshot: Snapshot;
  readonly rows: number;
  /** Beside a `preview`, a row has the stage and the progress. */
  readonly place: "page" | "preview";
}

/** A preview of fewer rows is all tail, but for the time. */
const fullPreviewRows = 16;

/** All that is told of a chroot. What comes first depends on how it stands. */
export function chrootSections(entry: ChrootInBuild, setting: Setting): Section[] {
  const { state, failure } = entry.chroot;
  if (failure) return ofFailure(entry, failure, setting);
  return state === "succeeded" || state === "forked" ? ofSuccess(entry, setting) : ofUndecided(entry, setting);
}

function ofFailure(entry: ChrootInBuild, failure: Failure, setting: Setting): Section[] {
  const { chroot } = entry;
  const { snapshot, columns, rows } = setting;
  return [
    ...failureSections(entry, failure, { against: againstOf(snapshot), columns, rows }),
    warningsSection(chroot, columns),
    ...(failure.excerpt.length > 0 ? [] : [{ ...tailSection(setting), name: "past-tail" } as const]),
    ...lostAttempt(chroot, setting),
    { ...tookSection(chroot, columns), least: 0 },
    ...pastSteps(chroot, setting),
  ];
}

function ofSuccess(entry: ChrootInBuild, setting: Setting): Section[] {
  const { chroot } = entry;
  const { snapshot, columns, rows, place } = setting;
  // A project's table knows no more of it than its state.
  const isUnread = place === "preview" && chroot.elapsedSeconds === null && snapshot.projects.length > 0;
  const invitation = [span("Open it for its packages, its times and the install commands.", "dim")];
  return [
    ...successSections(entry, columns, rows),
    linesSection("note", isUnread ? [invitation] : []),
    warningsSection(chroot, columns),
    ...pastSteps(chroot, setting),
  ];
}

/** It waits, runs, or was canceled or skipped. */
function ofUndecided(entry: ChrootInBuild, setting: Setting): Section[] {
  const { chroot } = entry;
  const { columns, rows, place } = setting;
  const isBrief = place === "preview" && rows < fullPreviewRows && chroot.state === "running";
  const progress = isBrief ? [] : progressLines(chroot, columns);
  const time = linesSection("time", timeLines(chroot, columns).slice(0, isBrief ? 1 : undefined), {
    isAttached: true,
    least: chroot.elapsedSeconds === null ? 0 : 1,
  });
  const packageRows = Math.max(isBrief ? 3 : 8, Math.ceil(rows / 2));
  return [
    ...(isBrief ? [] : [phasesSection(chroot, columns), stagesSection(chroot, columns)]),
    proseSection("note", "Skipped", chroot.skipReason ?? "", columns),
    linesSection("progress", progress, { isAttached: true }),
    isFinal(chroot.state) ? tookSection(chroot, columns) : time,
    warningsSection(chroot, columns),
    ...(chroot.signed.length > 0 ? [packagesSection(entry, columns, packageRows)] : []),
    ...lostAttempt(chroot, setting),
    tailSection(setting),
  ];
}

function warningsSection(chroot: Chroot, columns: number): Section {
  const lines = warningsOf(chroot).flatMap((warning) =>
    wrapWords(warning, columns - 2).map((text, row): StyledLine => [span(`${row === 0 ? "!" : " "} ${text}`, "warn")]),
  );
  return linesSection("warnings", lines);
}

/** A log also starts again when Copr only reconnects to its builder, and then nothing was lost. */
function lostAttempt({ attempt }: Chroot, setting: Setting): Section[] {
  return attempt > 1 ? [lostSection(setting, Math.floor(setting.rows / 4))] : [];
}

function pastSteps(chroot: Chroot, { columns }: Setting): Section[] {
  const hasPhases = chroot.phases.length > 0;
  const phases: Section = { ...phasesSection(chroot, columns), name: "past-phases", least: 0 };
  const stages: Section = { ...stagesSection(chroot, columns), name: "past-stages", least: 0, isAttached: hasPhases };
  return hasPhases ? [phases, stages] : [stages];
}
