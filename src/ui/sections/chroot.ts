import type { Failure } from "../../model/failure.ts";
import type { Chroot, ChrootInBuild, Snapshot } from "../../model/snapshot.ts";
import { againstOf } from "../../model/snapshot.ts";
import { isFinal, isGood } from "../../model/vocabulary.ts";
import { warningsOf } from "../../report/wording.ts";
import { type StyledLine, span } from "../../text/styled.ts";
import { wrapWords } from "../../text/width.ts";
import { failureSections } from "./failure.ts";
import { packagesSection, successSections } from "./packages.ts";
import { linesSection, proseSection, type Section } from "./section.ts";
import { phasesSection, stagesSection } from "./steps.ts";
import { lostSection, type TailSetting, tailSection } from "./tail.ts";
import { progressLines, timeLines, tookSection } from "./time.ts";

export interface ChrootSetting extends TailSetting {
  readonly snapshot: Snapshot;
  readonly rows: number;
  /** A `preview` can be briefer than a `page`, as the list's row already shows the stage and the progress. */
  readonly place: "page" | "preview";
}

/** With fewer rows than this, the preview of a running chroot gives up its steps and progress for more of the log. */
const fullPreviewRows = 16;

/** Makes all the sections that describe a chroot. Their choice and order depend on the chroot's state. */
export function chrootSections(entry: ChrootInBuild, setting: ChrootSetting): Section[] {
  const { state, failure } = entry.chroot;
  if (failure) return sectionsOfFailed(entry, failure, setting);
  return isGood(state) ? sectionsOfSucceeded(entry, setting) : sectionsOfUndecided(entry, setting);
}

function sectionsOfFailed(entry: ChrootInBuild, failure: Failure, setting: ChrootSetting): Section[] {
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

function sectionsOfSucceeded(entry: ChrootInBuild, setting: ChrootSetting): Section[] {
  const { chroot } = entry;
  const { snapshot, columns, rows, place } = setting;
  // A chroot that is known only from a project's table has nothing to show but its state.
  const isUnread = place === "preview" && chroot.elapsedSeconds === null && snapshot.projects.length > 0;
  const invitation = [span("Open it for its packages, its times and the install commands.", "dim")];
  return [
    ...successSections(entry, columns, rows),
    linesSection("note", isUnread ? [invitation] : []),
    warningsSection(chroot, columns),
    ...pastSteps(chroot, setting),
  ];
}

/** Makes the sections of a chroot that is waiting, running, canceled or skipped. */
function sectionsOfUndecided(entry: ChrootInBuild, setting: ChrootSetting): Section[] {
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

/**
 * Shows the end of the previous attempt's log, but only after a real retry: a log also starts again when Copr merely
 * reconnects to its builder, and then nothing was lost.
 */
function lostAttempt({ attempt }: Chroot, setting: ChrootSetting): Section[] {
  return attempt > 1 ? [lostSection(setting, Math.floor(setting.rows / 4))] : [];
}

function pastSteps(chroot: Chroot, { columns }: ChrootSetting): Section[] {
  const hasPhases = chroot.phases.length > 0;
  const phases: Section = { ...phasesSection(chroot, columns), name: "past-phases", least: 0 };
  const stages: Section = { ...stagesSection(chroot, columns), name: "past-stages", least: 0, isAttached: hasPhases };
  return hasPhases ? [phases, stages] : [stages];
}
