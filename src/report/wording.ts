import type { Progress } from "../model/builder-log.ts";
import type { Identity } from "../model/identity.ts";
import type { Chroot } from "../model/snapshot.ts";
import { isFinal, type State } from "../model/vocabulary.ts";
import { formatDuration, formatRoughly } from "../text/duration.ts";
import { type Span, span, type Tone } from "../text/styled.ts";

/** Links and test suites are silent for minutes, so less than this is not worth a word. */
const quietAfterSeconds = 5 * 60;

export const looks: Readonly<Record<State, { readonly symbol: string; readonly tone: Tone }>> = {
  pending: { symbol: "·", tone: "dim" },
  running: { symbol: "▶", tone: "active" },
  succeeded: { symbol: "✓", tone: "good" },
  failed: { symbol: "✗", tone: "bad" },
  canceled: { symbol: "!", tone: "warn" },
  skipped: { symbol: "○", tone: "dim" },
  forked: { symbol: "✓", tone: "good" },
};

export function symbolOf(state: State): Span {
  return span(looks[state].symbol, looks[state].tone);
}

/** `hello 2.4.1-1`, or the best name that there is. */
export function titleOf({ package: name, version, project, id }: Identity): string {
  if (name) return version ? `${name} ${version}` : name;
  return project ?? (id === undefined ? "build" : `build ${id}`);
}

/** `@group/project`, `build 9000123` */
export function placesOf({ owner, directory, project, id }: Identity): string[] {
  const name = directory ?? project;
  return [...(owner && name ? [`${owner}/${name}`] : []), ...(id === undefined ? [] : [`build ${id}`])];
}

export function percentOf({ done, total }: Progress): number {
  return total > 0 ? Math.min(100, Math.floor((100 * done) / total)) : 0;
}

/** A total of 100 is how a tool's own percentage is kept. */
export function formatProgress(progress: Progress): string {
  return progress.total === 100 ? `${progress.done}%` : `${progress.done}/${progress.total}`;
}

/** The one word for where a chroot is, or where it ended. */
export function stepOf(chroot: Chroot): string {
  if (chroot.state === "failed") return chroot.failure?.stage ?? "failed";
  if (chroot.state === "succeeded") return "done";
  return isFinal(chroot.state) ? chroot.state : (chroot.stage ?? chroot.phase);
}

/** `%build 412/655` */
export function describeStep(chroot: Chroot): string {
  return chroot.progress ? `${stepOf(chroot)} ${formatProgress(chroot.progress)}` : stepOf(chroot);
}

export function describeWait({ waiting }: Chroot): string | null {
  return (
    waiting && (waiting.seconds === null ? waiting.reason : `${waiting.reason} (${formatRoughly(waiting.seconds)})`)
  );
}

export function describeQuiet({ quietSeconds }: Chroot): string | null {
  return quietSeconds !== null && quietSeconds >= quietAfterSeconds ? `quiet for ${formatRoughly(quietSeconds)}` : null;
}

export { describeTimeLeft, shortTimeLeft } from "./time-left.ts";

/** `rpmeta predicted 57m`, `last build took 21m` */
export function describeEstimates({ predictedSeconds, previousSeconds, elapsedSeconds }: Chroot): string[] {
  const overSeconds = (elapsedSeconds ?? 0) - (predictedSeconds ?? 0);
  const over = overSeconds >= 1 ? `, ${formatDuration(overSeconds)} over` : "";
  return [
    ...(predictedSeconds === null ? [] : [`rpmeta predicted ${formatDuration(predictedSeconds)}${over}`]),
    ...(previousSeconds === null ? [] : [`last build took ${formatDuration(previousSeconds)}`]),
  ];
}

export function warningsOf({ warnings, trouble }: Chroot): readonly string[] {
  return trouble ? [...warnings, `The data may be old. ${trouble}.`] : warnings;
}

const countOrder: readonly State[] = ["failed", "canceled", "running", "pending", "succeeded", "forked", "skipped"];

export function countStates(chroots: readonly Chroot[]): { state: State; count: number }[] {
  return countOrder
    .map((state) => ({ state, count: chroots.filter((chroot) => chroot.state === state).length }))
    .filter(({ count }) => count > 0);
}

/** `1 failed, 2 running, 1 succeeded` */
export function describeCounts(chroots: readonly Chroot[]): string {
  return countStates(chroots)
    .map(({ state, count }) => `${count} ${state}`)
    .join(", ");
}

/** Failures first, and last what went well. */
export function notableFirst(chroots: readonly Chroot[]): Chroot[] {
  const rank = ({ failure, state }: Chroot): number =>
    failure ? 0 : state === "succeeded" || state === "skipped" ? 2 : 1;
  return chroots.toSorted((a, b) => rank(a) - rank(b));
}

/** `12m/20m`: the time so far against rpmeta's prediction, with `!` once it is over that. */
export function formatAgainstPrediction({ elapsedSeconds, predictedSeconds }: Chroot): string {
  if (elapsedSeconds === null) return "";
  if (predictedSeconds === null) return formatRoughly(elapsedSeconds);
  return `${formatRoughly(elapsedSeconds)}/${formatRoughly(predictedSeconds)}${elapsedSeconds >= predictedSeconds + 1 ? "!" : ""}`;
}
