import type { Chroot } from "../../model/snapshot.ts";
import { describeTimeLeft } from "../../report/wording.ts";
import { formatDuration } from "../../text/duration.ts";
import { firstFitting, joinLines, type StyledLine, span } from "../../text/styled.ts";
import { gaugeRow, isWide } from "./gauge.ts";

/** Elapsed against rpmeta's prediction, then the last build's duration, the time left and the timeout. */
export function timeLines(chroot: Chroot, columns: number): StyledLine[] {
  const { elapsedSeconds, predictedSeconds, previousSeconds, timeoutSeconds } = chroot;
  if (elapsedSeconds === null) {
    const isBuilderLogAlone = chroot.phases.length === 0 && chroot.phase === "building";
    return isBuilderLogAlone ? [[span("no rpmeta prediction, and no times, without backend.log", "dim")]] : [];
  }
  const elapsed = span(formatDuration(elapsedSeconds), "strong");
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
  const source = isWide(columns) ? "predicted by rpmeta" : "(rpmeta)";
  const label = [
    span(formatDuration(elapsedSeconds), "strong"),
    span(` of ${formatDuration(predictedSeconds)} ${source}`),
  ];
  return gaugeRow({ label, share, tone: isOver ? "warn" : "active", note: [verdict] }, columns);
}
