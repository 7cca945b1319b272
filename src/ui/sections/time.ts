import type { Chroot } from "../../model/snapshot.ts";
import { describeEstimates, describeQuiet, describeTimeLeft, formatProgress, percentOf } from "../../report/wording.ts";
import { formatDuration } from "../../text/duration.ts";
import { firstFitting, joinLines, type StyledLine, span } from "../../text/styled.ts";
import { gaugeRow, hasLongLabels } from "./gauge.ts";
import { proseSection, type Section } from "./section.ts";

const withoutTimes = ["no rpmeta prediction, and no times, without backend.log", "no prediction without backend.log"];

/** The progress of the builder's stage, where its tool reports any. */
export function progressLines(chroot: Chroot, columns: number): StyledLine[] {
  const { stage, progress } = chroot;
  const quiet = describeQuiet(chroot);
  if (!progress) return quiet ? [[span(quiet, "warn")]] : [];
  const seconds = stage ? chroot.stageSeconds.get(stage) : undefined;
  const name: StyledLine = [
    span(stage ?? "building", "active"),
    span(seconds === undefined ? "" : ` ${formatDuration(seconds)}`),
  ];
  const label = joinLines([name, quiet ? [span(quiet, "warn")] : []], span("  "));
  const note = [
    span(`${percentOf(progress)}%`),
    span(progress.total === 100 ? "" : ` ${formatProgress(progress)}`, "dim"),
  ];
  return [gaugeRow({ label, share: progress.done / progress.total, note }, columns)];
}

/** Shows the time that a stopped chroot took. It has no bar, which would look half done. */
export function tookSection(chroot: Chroot, columns: number): Section {
  const { elapsedSeconds } = chroot;
  const parts = elapsedSeconds === null ? [] : [formatDuration(elapsedSeconds), ...describeEstimates(chroot)];
  return proseSection("took", "Time", parts.join(" · "), columns);
}

/**
 * Shows the elapsed time against rpmeta's prediction, then the time left, the last build's duration and the timeout.
 */
export function timeLines(chroot: Chroot, columns: number): StyledLine[] {
  const { elapsedSeconds, predictedSeconds, previousSeconds, timeoutSeconds } = chroot;
  if (elapsedSeconds === null) {
    const isBuilderLogAlone =
      chroot.phases.length === 0 && chroot.phase === "building" && !chroot.awaitsLog && chroot.readingShare === null;
    return isBuilderLogAlone ? [firstFitting(columns, ...withoutTimes.map((text) => [span(text, "dim")]))] : [];
  }
  const elapsed = span(formatDuration(elapsedSeconds), "strong");
  // A log that is on its way may yet have a prediction, and a local build never has one.
  if (predictedSeconds === null && (chroot.awaitsLog || chroot.startedAt === null))
    return [[elapsed, span(" elapsed")]];
  const first =
    predictedSeconds === null
      ? firstFitting(
          columns,
          [elapsed, span(" elapsed"), span("  no rpmeta prediction", "dim")],
          [elapsed, span("  no rpmeta prediction", "dim")],
        )
      : againstPrediction(elapsedSeconds, predictedSeconds, columns);

  const timeLeft = describeTimeLeft(chroot);
  const isOverAlready = previousSeconds === null && elapsedSeconds > (predictedSeconds ?? 0);
  const notes: StyledLine[] = [
    timeLeft && !isOverAlready ? [span(timeLeft)] : [],
    previousSeconds === null ? [] : [span(`last build took ${formatDuration(previousSeconds)}`, "dim")],
    timeoutSeconds === null
      ? []
      : [span(`timeout ${formatDuration(timeoutSeconds)}`, chroot.isNearTimeout ? "warn" : "dim")],
  ];
  const second = joinLines(notes, span(" · ", "dim"));
  return second.length > 0 ? [first, second] : [first];
}

function againstPrediction(elapsedSeconds: number, predictedSeconds: number, columns: number): StyledLine {
  const share = elapsedSeconds / predictedSeconds;
  const isOver = elapsedSeconds >= predictedSeconds + 1;
  const verdict = isOver
    ? span(`${formatDuration(elapsedSeconds - predictedSeconds)} over`, "warn")
    : span(`${Math.floor(share * 100)}%`);
  const source = hasLongLabels(columns) ? "predicted by rpmeta" : "(rpmeta)";
  const label = [
    span(formatDuration(elapsedSeconds), "strong"),
    span(` of ${formatDuration(predictedSeconds)} ${source}`),
  ];
  return gaugeRow({ label, share, tone: isOver ? "warn" : "active", note: [verdict] }, columns);
}
