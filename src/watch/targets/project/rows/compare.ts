import { statusOfCell } from "../../../../copr/statuses.ts";
import { buildPageUrl } from "../../../../copr/targets.ts";
import { historyOf } from "../../../../model/comparison.ts";
import { historySince, type SavedProject, savedNameOf } from "../../../../model/rebuild/saved.ts";
import { type Build, type Chroot, isSource } from "../../../../model/snapshot.ts";
import { isGood } from "../../../../model/vocabulary.ts";
import { resultIn } from "../../../history/finished-logs.ts";
import { isCellFinal } from "../fetch/survey.ts";
import { type Read, readOf } from "./learned.ts";
import type { DescribedBuild, RowInputs } from "./row-inputs.ts";

/** Adds how each chroot compares with what `--against` names. */
export function compare(build: Build, rowInputs: RowInputs): DescribedBuild {
  if (rowInputs.saved) return { build: compareWithSaved(build, rowInputs.saved), reads: [] };
  return rowInputs.survey.control ? compareWithControl(build, rowInputs) : { build, reads: [] };
}

function compareWithSaved(build: Build, saved: SavedProject): Build {
  const { id = 0, package: name } = build.identity;
  const savedChroots = saved.get(savedNameOf(name, id));
  const chroots = build.chroots.map((chroot): Chroot => {
    const { failure, isSettled, history } = chroot;
    const before = savedChroots?.get(chroot.name);
    if (failure) return isSettled ? { ...chroot, history: historySince(before, id, failure, history) } : chroot;
    return before?.state === "failed" ? fixedIfGood(chroot) : chroot;
  });
  return { ...build, chroots };
}

function compareWithControl(build: Build, { survey, learned, controlInstance }: RowInputs): DescribedBuild {
  const reads: Read[] = [];
  const { id = 0, package: name } = build.identity;
  const controlCells = survey.control?.get(name)?.cells;
  const chroots = build.chroots.map((chroot): Chroot => {
    const { failure, buildroot, isSettled } = chroot;
    const cell = controlCells?.find((each) => each.chroot === chroot.name);
    if (!failure || !isSettled) return cell?.word === "failed" ? fixedIfGood(chroot) : chroot;
    if (!cell || cell.word === "skipped") {
      return { ...chroot, history: historyOf(failure, buildroot, { previous: null, reference: null }) };
    }
    if (!isCellFinal(cell) || cell.word === "canceled") return chroot;
    const read = readOf(id, "control", cell);
    const found = learned.get(id)?.logs?.get(read.key);
    if (!found) {
      reads.push(read);
      return { ...chroot, isSettled: false };
    }
    const api = {
      ...statusOfCell(read.cell),
      identity: { id: cell.buildId },
      isBuildCanceled: !!found.isBuildCanceled,
    };
    const outcome = resultIn(found.logs, api, buildPageUrl(controlInstance, cell.buildId));
    if (!outcome.isGood && !outcome.failure) return chroot;
    return { ...chroot, history: historyOf(failure, buildroot, { previous: outcome, reference: outcome }) };
  });
  return { build: { ...build, chroots }, reads };
}

function fixedIfGood(chroot: Chroot): Chroot {
  return isGood(chroot.state) && !isSource(chroot) ? { ...chroot, isFixed: true } : chroot;
}
